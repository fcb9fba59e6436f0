import { expect, test } from "vitest";

const message = (id) => ({ id, body: '潮 "\u0000"', failures: 0, send_at: "2026-01-01T00:00:00.000Z" });
const put = (store, id) =>
  store.withTurn(async ({ state, save }) => {
    state.outbox.push(message(id));
    await save();
    return id;
  });
const read = (store) => store.withTurn(async ({ state }) => state.outbox);

/** `fresh()` gives `open(name)` on an empty place, and `steal(name)`, which acts as another scheduler taking over. */
export function scheduleStoreContract(fresh) {
  test("what is saved is there after reopening, and only under its name", async () => {
    const { open } = await fresh();
    const first = await open("a");
    await put(first, "one");
    await first.close();
    expect(await read(await open("a"))).toEqual([message("one")]);
    expect(await read(await open("b"))).toEqual([]);
  });

  test("a turn that fails keeps what it saved, loses the rest, and ends", async () => {
    const store = await (await fresh()).open("a");
    const failing = store.withTurn(async ({ state, save }) => {
      state.outbox.push(message("saved"));
      await save();
      state.outbox.push(message("lost"));
      throw new Error("killed");
    });
    await expect(failing).rejects.toThrow("killed");
    expect(await read(store)).toEqual([message("saved")]);
  });

  test("nobody gets a turn during another, and no write is lost", async () => {
    const store = await (await fresh()).open("a");
    expect(await store.withTurn(async () => [await put(store, "inner")])).toEqual([undefined]);
    const done = (await Promise.all(["1", "2", "3", "4"].map((id) => put(store, id)))).filter(Boolean);
    expect(done).not.toEqual([]);
    expect((await read(store)).map(({ id }) => id).sort()).toEqual(done);
  });

  test("a scheduler that was taken over cannot save", async () => {
    const { open, steal } = await fresh();
    const late = (await open("a")).withTurn(async ({ state, save }) => {
      state.outbox.push(message("late"));
      await steal("a");
      await save();
    });
    await expect(late).rejects.toMatchObject({ code: "lease-lost" });
    expect(await read(await open("a"))).toEqual([]);
  });

  test.each([
    [{ format_version: 2 }, "format-newer"],
    [{ spent: "much" }, "input-invalid"],
  ])("a state with %j is refused", async (change, code) => {
    const store = await (await fresh()).open("a");
    await store.withTurn(({ state, save }) => Object.assign(state, change) && save());
    await expect(read(store)).rejects.toMatchObject({ code });
  });
}
