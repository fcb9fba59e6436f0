import { onTestFinished } from "vitest";
import { openPostgresQueue } from "../../lib/jobs/postgres/postgres-queue.js";
import { migrateQueue } from "../../lib/jobs/postgres/tickets.js";
import { openWorkerDatabase, workOnJobs } from "../../lib/jobs/postgres/worker.js";
import { testRuntime } from "../jobs/queue-contract.js";
import { freshDatabase } from "../support/databases.js";

/** An empty database with its tables, and a queue on it. */
export async function jobDatabase({ url = undefined, onEvent = undefined } = {}) {
  const runtime = testRuntime({ RESEARCH_DATABASE_URL: url ?? (await freshDatabase()) });
  const database = openWorkerDatabase(runtime);
  onTestFinished(database.close);
  await migrateQueue(database);
  const queue = await openPostgresQueue(runtime, onEvent);
  onTestFinished(queue.close);
  return { runtime, database, queue };
}

/** A worker in this process, with a short lease. */
export function inProcessWorker(runtime, run, options = {}) {
  const stopping = new AbortController();
  const database = openWorkerDatabase(runtime);
  const lines = [];
  const own = { concurrency: 1, leaseMs: 3000, eachMinute: async () => {}, log: (line) => lines.push(line), run };
  const working = workOnJobs(database, { ...runtime, signal: stopping.signal }, { ...own, ...options });
  const stop = () => {
    stopping.abort();
    return working.finally(database.close);
  };
  onTestFinished(stop);
  return { lines, stop };
}
