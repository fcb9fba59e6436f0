import type { TableFormat } from "../../../schemas/api/report.js";
import type { DiffReply, RunDetail } from "../../../schemas/api/runs.js";
import type { AuditPack } from "../../../schemas/audit-pack.js";
import type { ExportFormat } from "../../../schemas/common/export-formats.js";
import type { Job } from "../../../schemas/jobs.js";
import { ResearchError } from "../../platform/errors.js";
import { uniqueBy } from "../../platform/lists.js";
import type { Runtime } from "../../platform/runtime/runtime.js";
import { tellComparison } from "../../results/comparison/tell-comparison.js";
import { exportRun } from "../../results/exports/export-run.js";
import { exportTable } from "../../results/readable/export-table.js";
import { readableReport } from "../../results/readable/readable-report.js";
import { runError } from "../served/run-errors.js";
import type { QuestionCheck } from "./folder-shelf.js";
import { runLocator } from "./locate-run.js";

/** Reads stored runs: the database's, if there is one, and then the folders in `out`. */
export function shelfMethods(runtime: Runtime, check: QuestionCheck) {
  const { shelves, locate, shelfToFollow } = runLocator(runtime, check);

  async function openFinished(id: string) {
    const found = await locate(id);
    if (found?.run.status !== "finished") throw runError("run-unfinished", `The run ${id} has not finished.`);
    if (found.run.workflow !== "ask") return found.shelf.open(id);
    throw new ResearchError("input-invalid", `The run ${id} is an answer, and has no report or claims.`, {
      hint: "Name a run of research, verify or table.",
    });
  }

  async function assertFollowable(id: string): Promise<void> {
    if ((await shelfToFollow(id)) === (await shelves())[0]) return;
    throw new ResearchError("input-invalid", `The run ${id} is not in the database, so no worker can build on it.`, {
      hint: "Ask it a question, or start new research.",
    });
  }

  return {
    async list(_: undefined) {
      const lists = await Promise.all((await shelves()).map((shelf) => shelf.list()));
      return uniqueBy(lists.flat(), ({ runId }) => runId);
    },
    async find(id: string): Promise<RunDetail | undefined> {
      const found = await locate(id);
      if (!found) return undefined;
      const { run, shelf } = found;
      const detail = { ...run, artifacts: await shelf.artifacts(id) };
      if (run.workflow !== "table" || run.status !== "finished") return detail;
      const { table } = JSON.parse(Buffer.from(await shelf.read(id, "audit_pack.json")).toString()) as AuditPack;
      return { ...detail, ...(table && { table }) };
    },
    async read({ id, name }: { id: string; name: string }) {
      const shelf = (await locate(id))?.shelf;
      return (await shelf?.artifacts(id))?.includes(name) ? shelf?.read(id, name) : undefined;
    },
    async export({ id, format }: { id: string; format: ExportFormat }) {
      const found = await locate(id);
      if (found?.run.status !== "finished") throw runError("run-unfinished", `The run ${id} has not finished.`);
      if (found.run.workflow === "ask")
        throw new ResearchError("input-invalid", `The run ${id} is an answer, and has no report to export.`, {
          hint: "Export a run of research, verify or table.",
        });
      return found.shelf.inFolder(id, (folder) =>
        exportRun(folder, format).catch((cause: unknown) => {
          const { code, message, hint } = ResearchError.from(cause);
          // A caller is not told where the server keeps its runs.
          throw new ResearchError(code, message.replaceAll(folder, id), { hint, cause });
        }),
      );
    },
    report: async (id: string) => readableReport(await openFinished(id)),
    table: async ({ id, number, format }: { id: string; number: number; format: TableFormat }) =>
      exportTable(await openFinished(id), number, format),
    async assertSame(job: Job) {
      const found = await locate(job.task_id);
      // A follow-up that has begun no longer needs the earlier run.
      if (!found && typeof job.input.follow === "string") await assertFollowable(job.input.follow);
      await (found?.shelf ?? (await shelves())[0])?.assertSame(job);
    },
    /** Whether what is stored under the job's id is that job's own unfinished work, and nobody else's. */
    async isUnfinished(job: Job): Promise<boolean> {
      const found = await locate(job.task_id);
      if (!found || found.run.status === "finished") return false;
      // A job that names no source has those of the moment, which a new library changes.
      const followsDefaults = (job.settings.sources as string[] | undefined)?.length === 0;
      return found.shelf.assertSame(job).then(
        () => true,
        () => followsDefaults && found.run.goal === job.input.goal,
      );
    },
    /** Only a run that is kept where the queue works can go on. */
    async jobOf(id: string) {
      const shelf = (await locate(id))?.shelf;
      return shelf === (await shelves())[0] ? shelf?.jobOf(id) : undefined;
    },
    assertRemovable: async (run: { id: string; isOwn: boolean }) => (await locate(run.id))?.shelf.assertRemovable(run),
    remove: async (id: string) => (await locate(id))?.shelf.remove(id),
    async diff({ earlier, later }: { earlier: string; later: string }, call: Runtime): Promise<DiffReply> {
      const { comparison, markdown } = await tellComparison(
        await openFinished(earlier),
        await openFinished(later),
        call,
      );
      const { added, removed, changed, leaning, unchanged } = comparison;
      return {
        markdown,
        comparison,
        counts: {
          added: added.length,
          removed: removed.length,
          changed: changed.length,
          leaning: leaning.length,
          unchanged,
        },
      };
    },
  };
}
export type ShelfMethods = ReturnType<typeof shelfMethods>;
