import { RunDesk } from "../lib/jobs/served/run-desk.js";
import type { StoredRuns } from "../lib/jobs/served/run-index.js";
import { type KeeperPorts, RunKeeper } from "../lib/jobs/served/run-keeper.js";
import { RunRecords } from "../lib/jobs/served/run-records.js";
import type { Runtime } from "../lib/platform/runtime/runtime.js";
import { hasDatabase } from "../lib/platform/storage/database-url.js";
import { openJobQueue } from "./open-queue.js";
import { processRunner } from "./process-runner.js";

/** A server's runs. Those that the last server left go on at once. */
export async function serveRuns(
  stored: StoredRuns,
  eventOf: KeeperPorts["eventOf"],
  runtime: Runtime,
): Promise<RunDesk> {
  const records = new RunRecords(runtime);
  await records.load();
  const shared = hasDatabase(runtime.env)
    ? (await import("../lib/jobs/postgres/served-jobs.js")).servedJobs(runtime)
    : undefined;
  const keeper = new RunKeeper(runtime, records, {
    shared,
    eventOf,
    isUnfinished: stored.isUnfinished,
    openQueue: (watchers) =>
      openJobQueue(runtime, {
        concurrency: runtime.settings.server.runs_at_once,
        onEvent: watchers.onEvent,
        runner: processRunner(runtime, watchers),
      }),
  });
  await keeper.recover();
  return new RunDesk(runtime, records, keeper, stored, { shared, eventOf });
}
