import { statSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { ApiRun } from "../../../schemas/api/runs.js";
import type { Job } from "../../../schemas/jobs.js";
import { attempt } from "../../platform/errors.js";
import { isDesktopFile } from "../../platform/files/files.js";
import { mapAtOnce } from "../../platform/map-at-once.js";
import type { Runtime } from "../../platform/runtime/runtime.js";
import { openFinishedRun } from "../../results/audit/open-finished-run.js";
import { readFirstLine } from "../../runs/journal-file.js";
import type { RunHeader } from "../../runs/run-header.js";
import { isTaskId } from "../../runs/task-id.js";
import { UNKNOWN } from "../served/asked-run.js";
import { folderRun } from "./folder-run.js";
import { assertFolderRemovable, removeFolder } from "./remove-folder.js";
import type { RunShelf } from "./run-shelf.js";

const FOLDERS_AT_ONCE = 16;

/** Plain files alone: no link is listed or followed. */
async function filesIn(folder: string, prefix = ""): Promise<string[]> {
  const entries = await readdir(join(folder, prefix), { withFileTypes: true });
  const files: string[] = [];
  for (const entry of entries.filter(({ name }) => !name.startsWith(".") && !name.endsWith(".partial")))
    if (entry.isDirectory()) files.push(...(await filesIn(folder, `${prefix}${entry.name}/`)));
    else if (entry.isFile() && !isDesktopFile(entry.name)) files.push(prefix + entry.name);
  return files;
}

/** Refuses a job that asks something else than the run in a folder. Only the job's workflow can tell. */
export type QuestionCheck = (folder: string, job: Job, machine: Runtime) => Promise<unknown>;

/** The runs in `out`. A finished one is read again only when its folder has changed. */
export function folderShelf(runtime: Runtime, assertSameQuestion: QuestionCheck): RunShelf {
  const out = resolve(runtime.settings.out);
  const finished = new Map<string, { stamp: string; run: ApiRun }>();

  async function find(runId: string): Promise<ApiRun | undefined> {
    const folder = join(out, runId);
    const entry = attempt(() => statSync(folder));
    if (!entry) return undefined;
    const stamp = `${entry.ino} ${entry.ctimeMs}`;
    const known = finished.get(runId);
    if (known?.stamp === stamp) return known.run;
    const found = await folderRun(folder, await readdir(folder).catch(() => []));
    if (!found) return undefined;
    const run: ApiRun = { ...UNKNOWN, runId, workflow: "research", createdAt: entry.mtime.toISOString(), ...found };
    if (run.status === "finished") finished.set(runId, { stamp, run });
    return run;
  }

  return {
    find,
    async list() {
      const ids = (await readdir(out).catch(() => [])).filter(isTaskId);
      return (await mapAtOnce(ids, FOLDERS_AT_ONCE, find)).flatMap((run) => run ?? []);
    },
    artifacts: async (id) => (await filesIn(join(out, id)).catch(() => [])).sort(),
    read: (id, name) => readFile(join(out, id, name)),
    open: (id) => openFinishedRun(join(out, id)),
    inFolder: (id, work) => work(join(out, id)),
    assertSame: async (job) => void (await assertSameQuestion(join(out, job.task_id), job, runtime)),
    assertRemovable: (run) => assertFolderRemovable(out, run),
    remove: (id) => removeFolder(out, id).then(() => void finished.delete(id)),
    async jobOf(task_id) {
      const header = await readFirstLine<RunHeader>(join(out, task_id));
      if (!header?.settings || header.verify || header.previous !== undefined) return undefined;
      const { goal, focus, settings, table, follows, plan } = header;
      const input = { goal, ...(focus && { focus }) };
      const following = follows && { goal: follows.asked, follow: follows.folder_name };
      if (!table)
        return { workflow: "research", task_id, input: { ...input, ...following, ...(plan && { plan }) }, settings };
      const { match, ...asked } = table;
      return { workflow: "table", task_id, input: { ...input, ...asked, ...(match && { match }) }, settings };
    },
  };
}
