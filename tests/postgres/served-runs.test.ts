import { expect, onTestFinished, test } from "vitest";
import { collect, endOf, pageServer } from "../server/runs-support.js";
import { freshDatabase } from "../support/databases.js";
import { scratch } from "../support/scratch.js";
import { served } from "../support/served.js";
import { smallWeb, startWorker } from "../support/workers.js";

test("workers run a server's runs while it is killed, and their files come from the database", async () => {
  const [url, web, pages] = [await freshDatabase(), await smallWeb(1, { searchMs: 200 }), await pageServer()];
  const options = { cwd: scratch(), env: { RESEARCH_DATABASE_URL: url, RESEARCH_ALLOW_HOSTS: pages.host } };
  const first = await served(options);
  const other = await served({ env: options.env });
  const asking = (taskId, rest = {}) => ({
    body: { taskId, ...web.jobs[0].input, depth: "quick", sources: ["tavily"], ...rest },
  });
  // Before there is a worker, which could finish so short a run between two looks at its cancel mark.
  await first.api("runs", asking("cancelled"));
  // A run that is cancelled before the database has it is known to this server alone.
  await expect.poll(async () => (await other.api("runs")).body.total, { timeout: 60_000 }).toBe(1);
  await first.api("runs/cancelled/cancel", { method: "post" });
  const worker = startWorker({ url, home: scratch(), env: web.env });
  onTestFinished(() => worker.stop());
  await first.api("runs", asking("one"));
  await first.api("runs", asking("private", { sources: [`${pages.url}/page`] }));
  const before = [];
  for await (const event of first.events("runs/one/events"))
    if (before.push(event) && event.name === "checkpoint") break;
  await first.stop("SIGKILL");

  const second = await served(options);
  const events = [...before, ...(await collect(second.events(`runs/one/events?after=${before.at(-1).id}`)))];
  expect(events.filter(({ name }) => name === "started")).toHaveLength(1);
  const { run } = events.at(-1).data;
  expect(run).toMatchObject({ status: "finished", counts: expect.any(Object) });
  expect((await second.api("runs/one/artifacts/final_report.md")).body).toContain("migraine");
  expect((await endOf(second, "cancelled")).status).toBe("cancelled");
  // The worker has no allow_hosts, and does not trust the URL for being named.
  expect((await endOf(second, "private")).error.code).toBe("fetch-refused");
  expect(pages.count("/page")).toBe(0);

  expect((await other.api("runs")).body.total).toBe(3);
  expect((await other.api("runs", asking("one", { goal: "Is it green?" }))).status).toBe(409);
  await other.api("runs/cancelled/resume", { method: "post" });
  expect((await endOf(other, "cancelled")).status).toBe("finished");
  expect((await second.api("runs/cancelled/diff?earlier=one")).body.counts).toMatchObject({ added: 0, removed: 0 });
});
