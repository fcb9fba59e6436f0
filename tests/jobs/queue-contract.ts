import { setMaxListeners } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { resolveSettings } from "../../lib/platform/settings/resolve-settings.js";
import { runJob } from "../../workflows/run-job.js";
import { articles, corpusFile } from "../support/runs.js";
import { scratch } from "../support/scratch.js";

export const never = new AbortController().signal;
setMaxListeners(0, never);
export const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 25 });

export function tinyJob(task_id, goal = "Does Norvexa reduce migraine attacks?") {
  // The module outlives a test file, and its scratch folders do not.
  if (!existsSync(tinyJob.source ?? ""))
    tinyJob.source = corpusFile(articles("A trial at Tarn University found that Norvexa reduced migraine attacks."));
  const settings = { sources: [tinyJob.source], no_models: true, depth: "quick", until: "2026-06-30" };
  return { workflow: "research", task_id, input: { goal }, settings };
}

export function testRuntime(env = {}, signal = never) {
  const settings = resolveSettings([{ origin: "the test", values: { out: scratch(), home: scratch() } }]);
  const notices = [];
  return { settings, env, signal, notices, emit: (event) => notices.push(event.message) };
}

/** Runs real jobs. One whose id starts with "held" waits, once its run has begun, until it is let go or stopped. */
export function gatedRunner(runtime) {
  const gate = { started: [], waiting: new Set(), isOpen: false, resumed: [] };
  const run = (job, host) => {
    gate.started.push(job.task_id);
    const keepJournal = (inFolder) => {
      const store = host.keepJournal?.(inFolder) ?? inFolder;
      const append = async (line, bodies) => {
        await store.append(line, bodies);
        if (!job.task_id.startsWith("held") || gate.isOpen) return;
        gate.waiting.add(job.task_id);
        await until(() => expect(gate.isOpen || host.signal.aborted).toBe(true));
        gate.waiting.delete(job.task_id);
      };
      return { ...store, append };
    };
    const onEvent = (event) => {
      if (event.resumed) gate.resumed.push(job.task_id);
      host.onEvent?.(event);
    };
    return runJob(job, { ...runtime, ...host, keepJournal, onEvent });
  };
  return { gate, run };
}

/** `open(run, runtime)` gives a queue that runs one job at a time, and `folderOf(taskId)` for a run that it keeps. */
export function queueContract(open) {
  async function setUp() {
    const runtime = testRuntime();
    const { gate, run } = gatedRunner(runtime);
    const { queue, folderOf } = await open(run, runtime);
    onTestFinished(() => queue.close());
    const finish = (job) => queue.add(job).then(() => queue.ended(job.task_id, never));
    const hold = (id) => queue.add(tinyJob(id)).then(() => until(() => expect(gate.waiting).toContain(id)));
    return { queue, gate, finish, hold, folderOf };
  }

  test("a finished job is reused, kept against another question, and gone once removed", async () => {
    const { queue, finish, folderOf } = await setUp();
    const first = await finish(tinyJob("one"));
    expect(first).toMatchObject({ task_id: "one", state: "finished", reused: false, error: null });
    expect(await queue.status("one")).toEqual({ state: "ended", outcome: first });
    const other = await finish(tinyJob("one", "Is Norvexa cheap?"));
    expect(other).toMatchObject({ state: "failed", error: { code: "run-differs" } });
    const again = { state: "finished", reused: true, answer: first.answer, result: { reused: true } };
    expect(await finish(tinyJob("one"))).toMatchObject(again);
    expect(existsSync(join(await folderOf("one"), "audit_pack.json"))).toBe(true);

    await queue.remove("one");
    expect(await queue.status("one")).toBeUndefined();
    await expect(queue.ended("one", never)).rejects.toMatchObject({ code: "run-missing" });
    expect(await finish(tinyJob("one", "Is Norvexa cheap?"))).toMatchObject({ state: "finished", reused: false });
  });

  test("a failure is an outcome, whatever signs the job holds", async () => {
    const { finish } = await setUp();
    const outcome = await finish({ ...tinyJob("odd", "\u0000 \ud800?"), settings: { "dep\u0000th": 1 } });
    expect(outcome).toMatchObject({ state: "failed", error: { message: expect.stringContaining("dep\u0000th") } });
  });

  test("a job under way is neither added twice nor removed, and outlasts one who stops waiting", async () => {
    const { queue, gate, hold } = await setUp();
    await hold("held");
    await queue.add(tinyJob("held"));
    await queue.remove("held");
    queue.forget("held");
    expect(await queue.status("held")).toEqual({ state: "running" });
    await expect(queue.ended("held", AbortSignal.timeout(20))).rejects.toMatchObject({ name: "TimeoutError" });
    gate.isOpen = true;
    const [one, two] = await Promise.all([queue.ended("held", never), queue.ended("held", never)]);
    expect([one.state, two, gate.started]).toEqual(["finished", one, ["held"]]);
  });

  test("a cancelled job ends as paused, queued or running, and goes on from its journal when added again", async () => {
    const { queue, gate, hold } = await setUp();
    await hold("held");
    await queue.add(tinyJob("behind"));
    expect(await queue.status("behind")).toEqual({ state: "queued" });
    for (const id of ["behind", "held"]) {
      await queue.cancel(id);
      expect(await queue.ended(id, never)).toMatchObject({ state: "paused", error: { code: "interrupted" } });
    }
    await queue.cancel("unknown");
    gate.isOpen = true;
    await queue.add(tinyJob("held"));
    expect((await queue.status("held")).state).not.toBe("ended");
    expect(await queue.ended("held", never)).toMatchObject({ state: "finished", reused: false });
    expect(gate.resumed).toEqual(["held"]);
  });
}
