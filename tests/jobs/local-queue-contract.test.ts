import { join } from "node:path";
import { localQueue } from "../../lib/jobs/local-queue.js";
import { queueContract } from "./queue-contract.js";

queueContract((run, { settings: { out } }) => ({
  queue: localQueue((job, signal) => run(job, { signal }), { concurrency: 1, out }),
  folderOf: (taskId) => join(out, taskId),
}));
