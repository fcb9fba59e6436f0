import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { expect, test } from "vitest";
import { collect, eventually } from "../server/runs-support.js";
import { freshDatabase } from "../support/databases.js";
import { jsonLines, scratch } from "../support/scratch.js";
import { served } from "../support/served.js";
import { HOLDING_SCANNER, libraryClient } from "../support/uploads.js";

test("what one server is sent, another on the same database lists, searches, waits for and deletes", async () => {
  const url = await freshDatabase();
  const [one, other] = await Promise.all(
    ["one", "other"].map((name) =>
      served({ cwd: scratch(HOLDING_SCANNER), env: { RESEARCH_DATABASE_URL: url, RESEARCH_MACHINE: name } }),
    ),
  );
  const { found } = libraryClient(other);
  expect(await found("default", "kelp")).toEqual([]);
  const corpus = jsonLines([{ text: "Otters eat urchins." }, { text: "Urchins eat kelp." }]);
  const files = [corpus, corpus, "not JSON"].map((text) => ["rows.jsonl", text]);
  const [first, second, broken] = await libraryClient(one).add(files, { agentId: "reef" });
  expect(broken.status).toBe("failed");

  expect((await other.api("documents?agentId=reef")).body.total).toBe(2);
  expect(second.documentId).toBe(first.documentId);
  const { chunks } = (await other.api(`documents/${first.documentId}/chunks`)).body;
  expect(chunks.map(({ content }) => content)).toEqual(["Otters eat urchins.", "Urchins eat kelp."]);
  expect((await other.api(`documents/${first.documentId}`, { method: "delete" })).status).toBe(200);
  expect(await found("reef", "kelp")).toEqual([]);
  expect((await one.api(`documents/${first.documentId}`)).status).toBe(404);

  // Only the second batch of rows completes the file and keeps its original, which this lock holds up.
  const locker = new pg.Client(url);
  await locker.connect();
  await locker.query("BEGIN; LOCK research.library_originals IN SHARE MODE");
  const rows = Array.from({ length: 1250 }, (_, n) => ({ text: `Buoy ${n + 1000} is red.` }));
  const [slow] = await libraryClient(one).send([["buoys.jsonl", jsonLines(rows)]], { agentId: "buoys" });
  const midway = { status: "processing", progress: expect.closeTo(0.8) };
  await eventually(async () => (await other.api("documents?agentId=buoys")).body.documents).toMatchObject([midway]);
  for (const { api } of [one, other]) expect((await api(`documents/${slow}`)).body).toMatchObject(midway);
  await locker.end();
  expect(await libraryClient(other).settled(slow)).toMatchObject({ status: "completed", progress: 1 });

  const send = async (server, name, text) =>
    (await libraryClient(server).upload([[name, text]], { agentId: "reef" })).body.files[0];
  const copies = await Promise.all([one, other].map((server) => send(server, "fee.md", "The mooring fee is £20.")));
  expect(copies.map(({ duplicate }) => duplicate).sort()).toEqual([false, true]);
  await libraryClient(one).settled(copies[0].documentId);
  const ask = () => other.events("agents/reef/ask", { body: { question: "What is the mooring fee?" } });
  const whileHeld = async (gate, fee, end) => {
    writeFileSync(join(one.cwd, gate), "");
    await send(one, "fee.md", `${gate}\n\nThe mooring fee is £${fee}.`);
    const asking = ask();
    expect((await asking.next()).value.data.message).toMatch(/^Waiting for fee\.md/);
    await end();
    return (await collect(asking)).map(({ data }) => data);
  };
  const revised = await whileHeld("gate1", 25, () => rmSync(join(one.cwd, "gate1")));
  const conclusion = {
    short: expect.stringContaining("£25"),
    alternatives: [{ short: expect.stringContaining("£20"), relation: "replaced" }],
  };
  expect(revised.at(-1).conclusion).toMatchObject(conclusion);

  const change = (name, method, agentId = undefined) =>
    other.api(`agents/${name}`, { method, body: agentId && { agentId } });
  expect((await change("buoys", "patch", "reef")).body.error.code).toBe("library-exists");
  expect((await one.api("documents?agentId=buoys")).body.total).toBe(1);
  expect((await change("buoys", "patch", "marks")).status).toBe(200);
  expect((await one.api("documents?agentId=buoys")).body.total).toBe(0);
  expect((await one.api("documents?agentId=marks")).body.total).toBe(1);
  expect((await change("marks", "delete")).status).toBe(200);
  expect((await one.api("info")).body.agentIds).not.toContain("marks");

  const abandoned = await whileHeld("gate2", 30, async () => {
    expect((await change("reef", "delete")).body.error.code).toBe("library-in-use");
    await one.stop("SIGKILL");
  });
  expect(abandoned[0].message).toContain("fee.md (its reading was broken off)");
  expect(abandoned.at(-1).conclusion).toMatchObject(conclusion);
});
