import { execFileSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import wordings from "../../lib/engines/local/data/queries.json" with { type: "json" };
import { auditRun } from "../../lib/results/audit/audit-run.js";
import { scratch } from "../support/scratch.js";
import { served } from "../support/served.js";
import { smallWeb } from "../support/workers.js";
import { collect, endOf, eventually, GOAL, pageServer } from "./runs-support.js";

const pages = await pageServer();

test("after kill -9 every acknowledged run finishes, a cancelled one stays so, and a stream goes on", async () => {
  // No run can finish on the first server, where the sceptics' searches go unanswered.
  let isHeld = true;
  const fault = ({ body }) => (isHeld && body.query.includes(wordings.en.reversal) ? { fault: "hang" } : undefined);
  const web = await smallWeb(1, { search: { fault } });
  const cwd = scratch();
  const env = { ...web.env, RESEARCH_OUT: "out", RESEARCH_ALLOW_HOSTS: pages.host };
  const first = await served({ cwd, env });
  const start = (taskId, ...more) =>
    first.api("runs", { body: { taskId, ...web.jobs[0].input, depth: "quick", sources: ["tavily", ...more] } });
  await start("midway");
  await start("changed", `${pages.url}/changing`);
  await start("cancelled");
  await first.api("runs/cancelled/cancel", { method: "post" });
  const untilCheckpoint = async (id) => {
    const events = [];
    for await (const event of first.events(`runs/${id}/events`))
      if (events.push(event) && event.name === "checkpoint") break;
    return events;
  };
  const [before] = await Promise.all([untilCheckpoint("midway"), untilCheckpoint("changed")]);
  await first.api("runs/cancelled", { method: "patch", body: { name: "For later" } });
  const keyed = {
    body: { ...web.jobs[0].input, depth: "quick", sources: ["tavily"] },
    headers: { "idempotency-key": "last" },
  };
  const last = (await first.api("runs", keyed)).body.runId;
  await first.stop("SIGKILL");
  isHeld = false;
  appendFileSync(join(cwd, "out/.server/midway.events.jsonl"), '{"version":1,"ev');

  const second = await served({ cwd, env });
  const after = await collect(second.events("runs/midway/events", { headers: { "last-event-id": before.at(-1).id } }));
  const whole = await collect(second.events("runs/midway/events"));
  expect([...before, ...after]).toEqual(whole);
  expect(whole.filter(({ name }) => name === "started").map(({ data }) => data.resumed)).toEqual([false, true]);
  expect(JSON.stringify(whole)).not.toContain("cannot be read");
  for (const id of ["midway", "changed", last]) {
    expect(await endOf(second, id)).toMatchObject({ status: "finished" });
    expect((await auditRun(join(cwd, "out", id))).problems).toEqual([]);
  }
  expect(JSON.stringify(await collect(second.events("runs/changed/events")))).toContain("begins anew");
  expect((await second.api("runs/cancelled")).body).toMatchObject({
    status: "cancelled",
    artifacts: [],
    name: "For later",
  });
  expect((await second.api("runs", keyed)).body).toMatchObject({ runId: last, status: "finished" });
});

test("a run whose process keeps dying fails, and one that a stopping server interrupts goes on", async () => {
  const options = { cwd: scratch(), env: { RESEARCH_ALLOW_HOSTS: pages.host } };
  const server = await served(options);
  await server.api("runs", {
    body: { taskId: "doomed", goal: GOAL, depth: "quick", sources: [`${pages.url}/held/a`] },
  });
  for (const count of [1, 2, 3]) {
    await eventually(() => pages.count("/held/a")).toBe(count);
    process.kill(Number(execFileSync("pgrep", ["-P", String(server.child.pid), "-f", "job-main"])), "SIGKILL");
  }
  expect(await endOf(server, "doomed")).toMatchObject({ status: "failed", error: { code: "job-abandoned" } });

  await server.api("runs/doomed/resume", { method: "post" });
  await eventually(() => pages.count("/held/a")).toBe(4);
  await server.stop();
  pages.release("a");
  expect((await endOf(await served(options), "doomed")).status).toBe("finished");
});

test("a dozen runs that wait bring no warning from Node", async () => {
  const server = await served({ env: { RESEARCH_ALLOW_HOSTS: pages.host, RESEARCH_SERVER_RUNS_AT_ONCE: "1" } });
  const body = { goal: GOAL, depth: "quick", sources: [`${pages.url}/held/dozen`] };
  for (let count = 0; count < 12; count++)
    expect((await server.api("runs", { body: { ...body, taskId: `run-${count}` } })).status).toBe(202);
  await eventually(() => pages.count("/held/dozen")).toBe(1);
  expect((await server.stop()).stderr).not.toContain("Warning");
});
