import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../lib/platform/package-files.js";
import { collect, endOf, eventually, pageServer } from "../server/runs-support.js";
import { freshDatabase, sql } from "../support/databases.js";
import { scratch } from "../support/scratch.js";
import { served } from "../support/served.js";
import { smallWeb, startWorker } from "../support/workers.js";

test("workers run a server's runs while it is killed, and every server shows, stops and deletes them alike", async () => {
  let isHeld = true;
  const fault = (request) => (isHeld && web.jobOf(request) === "job-1" ? { fault: "hang" } : undefined);
  const web = await smallWeb(2, { searchMs: 200, search: { fault } });
  const [url, pages] = [await freshDatabase(), await pageServer()];
  const options = { cwd: scratch(), env: { RESEARCH_DATABASE_URL: url, RESEARCH_ALLOW_HOSTS: pages.host } };
  const first = await served(options);
  const other = await served({ env: { ...options.env, RESEARCH_OUT: "out" } });
  const asking = (taskId, rest = {}) => ({
    body: { taskId, ...web.jobs[0].input, depth: "quick", sources: ["tavily"], ...rest },
  });
  // Before there is a worker, which could finish so short a run between two looks at its cancel mark.
  await first.api("runs", asking("cancelled"));
  expect((await other.api("runs/cancelled/cancel", { method: "post" })).body.status).toBe("cancelled");
  expect((await first.api("runs/cancelled")).body.status).toBe("cancelled");
  const worker = startWorker({ url, home: scratch(), env: web.env });
  onTestFinished(() => worker.stop());
  await first.api("runs", asking("one"));
  await first.api("runs", asking("private", { sources: [`${pages.url}/page`] }));
  const keyed = { ...asking(undefined, web.jobs[1].input), headers: { "idempotency-key": "held" } };
  const twins = await Promise.all([first, other].map(({ api }) => api("runs", keyed)));
  const held = twins[0].body.runId;
  expect(twins[1].body.runId).toBe(held);
  const upTo = async (name, events) => {
    const seen = [];
    for await (const event of events) if (seen.push(event) && event.name === name) break;
    return seen;
  };
  const before = await upTo("checkpoint", first.events("runs/one/events"));
  await first.stop("SIGKILL");

  await upTo("phaseStarted", other.events(`runs/${held}/events`));
  const [second, stopped] = await Promise.all([served(options), other.api(`runs/${held}/cancel`, { method: "post" })]);
  expect(stopped.body).toMatchObject({ status: "cancelled", phase: expect.any(String) });
  await eventually(worker.log).toMatch(new RegExp(`${held}: paused.*cancelled`));
  const events = [...before, ...(await collect(second.events(`runs/one/events?after=${before.at(-1).id}`)))];
  expect(events.filter(({ name }) => name === "started")).toHaveLength(1);
  expect(await collect(other.events("runs/one/events"))).toEqual(events);
  const { run } = events.at(-1).data;
  expect(run).toMatchObject({ status: "finished", counts: expect.any(Object) });
  expect((await second.api("runs/one/artifacts/final_report.md")).body).toContain("migraine");
  expect((await endOf(second, "cancelled")).status).toBe("cancelled");
  // The worker has no allow_hosts, and does not trust the URL for being named.
  expect((await endOf(second, "private")).error.code).toBe("fetch-refused");
  expect(pages.count("/page")).toBe(0);

  expect((await other.api("runs")).body.total).toBe(4);
  expect((await other.api("runs", asking("one", { goal: "Is it green?" }))).status).toBe(409);
  await other.api("runs/cancelled/resume", { method: "post" });
  expect((await endOf(other, "cancelled")).status).toBe("finished");
  expect((await second.api("runs/cancelled/diff?earlier=one")).body.counts).toMatchObject({ added: 0, removed: 0 });

  expect((await second.api("runs", keyed)).body).toMatchObject({ runId: held, status: "cancelled" });
  const untilStop = await collect(other.events(`runs/${held}/events`));
  isHeld = false;
  const question = "How many adults did the trial follow?";
  await second.api(`runs/${held}/resume`, { method: "post" });
  await other.api("runs", { body: { taskId: "further", goal: question, follow: "one", depth: "quick" } });
  const headers = { "last-event-id": untilStop.at(-1).id };
  const rest = await collect(other.events(`runs/${held}/events`, { headers }));
  expect([...untilStop.slice(0, -1), ...rest]).toEqual(await collect(second.events(`runs/${held}/events`)));
  expect(rest.at(-1).data.run.status).toBe("finished");
  expect(await endOf(second, "further")).toMatchObject({ status: "finished", answer: expect.stringContaining("412") });
  expect((await other.api("runs/further/artifacts/audit_pack.json")).body.follows.task_id).toBe("one");
  const asked = await collect(other.events("runs/one/ask", { body: { question } }));
  expect(asked.at(-1).data.answer).toContain("412");
  expect((await other.api("runs/one/export?format=docx")).body).toMatch(/^PK/);
  expect((await other.api("runs/further/export?format=zip")).body).toContain("audit_pack.json");

  await other.api("runs/one", { method: "patch", body: { name: "Migraine" } });
  expect((await second.api("runs")).body.runs).toContainEqual(
    expect.objectContaining({ runId: "one", name: "Migraine" }),
  );
  const state = { entries: { drug: { previous: { task_id: "cancelled" } } } };
  expect((await other.api("runs/private", { method: "delete" })).status).toBe(200);
  await sql(url, `INSERT INTO research.schedules (name, state) VALUES ('night', '${JSON.stringify(state)}')`);
  expect((await other.api("runs/cancelled", { method: "delete" })).body.error.code).toBe("run-needed");
  for (const id of ["one", "further", held]) await other.api(`runs/${id}`, { method: "delete" });
  expect((await second.api("runs")).body.runs).toMatchObject([{ runId: "cancelled" }]);
  expect(await sql(url, "SELECT DISTINCT task_id FROM research.run_files")).toEqual([{ task_id: "cancelled" }]);

  cpSync(packagePath("tests/audit/format-1"), join(other.cwd, "out/older"), { recursive: true });
  const { body } = await other.api("runs", asking("unreachable", { follow: "older" }));
  expect(body.error.message).toContain("not in the database");
});
