import type { ApiRun } from "../../../schemas/api/runs.js";
import { JOBS_FORMAT_VERSION, type JobOutcome, SERVED_WORKFLOWS } from "../../../schemas/jobs.js";
import { inTemporaryFolder } from "../../platform/files/temporary-folder.js";
import { sha256 } from "../../platform/hash.js";
import type { Runtime } from "../../platform/runtime/runtime.js";
import { openDatabase, type Queries } from "../../platform/storage/postgres.js";
import { openFinishedRun } from "../../results/audit/open-finished-run.js";
import { readStoredFiles, removeStoredRun, writeFiles } from "../postgres/stored-folders.js";
import { JOB_ROWS, type JobRow } from "../postgres/stored-runs.js";
import { migrateJobTables } from "../postgres/tables.js";
import { migrateSchedules } from "../schedule/postgres-store.js";
import { askedIn, assertSameJob } from "../served/asked-run.js";
import { assertUnneeded } from "../served/needed-runs.js";
import { runError } from "../served/run-errors.js";
import type { RunShelf } from "./run-shelf.js";

const ROWS = `SELECT listed.*, name, CASE WHEN finished_job IS NULL THEN (
    SELECT event FROM unnest(events) WITH ORDINALITY kept (event, number)
    WHERE event LIKE '%"type":"phase_started"%' ORDER BY number DESC LIMIT 1) END phase_event
  FROM (${JOB_ROWS}) listed JOIN research.jobs USING (task_id) WHERE listed.format_version <= ${JOBS_FORMAT_VERSION}`;

interface Row extends JobRow {
  name: string | null;
  phase_event: string | null;
}

const isServed = ({ job }: JobRow) => SERVED_WORKFLOWS.includes(JSON.parse(job).workflow);

function runOf(row: Row): ApiRun {
  const { phase = null } = JSON.parse(row.phase_event ?? "{}") as Partial<ApiRun>;
  const asked = { ...askedIn(JSON.parse(row.job)), name: row.name, phase, createdAt: row.created_at.toISOString() };
  if (row.state !== "ended") return { ...asked, status: row.state };
  const { state, answer, result, error } = JSON.parse(row.outcome ?? "") as JobOutcome;
  const { outcome = null, conclusion = null, counts = null, claims } = (result ?? {}) as Partial<ApiRun>;
  if (error?.code === "interrupted") return { ...asked, status: "cancelled" };
  return { ...asked, status: state, answer, outcome, conclusion, counts, ...(claims && { claims }), error };
}

/** The runs that workers keep in the database. */
export function databaseShelf(runtime: Runtime): RunShelf {
  const database = openDatabase(runtime);
  let isMigrated = false;
  const queries = async (): Promise<Queries> => {
    if (!isMigrated) await migrateJobTables(database);
    isMigrated = true;
    return database;
  };
  const rowOf = async (id: string) => (await (await queries()).query<Row>(`${ROWS} AND task_id = $1`, [id]))[0];
  const inFolder: RunShelf["inFolder"] = (id, work) =>
    inTemporaryFolder(async (folder) => {
      await writeFiles(folder, await readStoredFiles(database, id));
      return work(folder);
    });

  return {
    list: async () => (await (await queries()).query<Row>(ROWS)).filter(isServed).map(runOf),
    find: (id) => rowOf(id).then((row) => (row && isServed(row) ? runOf(row) : undefined)),
    async artifacts(id) {
      const sql = "SELECT path FROM research.run_files WHERE task_id = $1";
      return (await database.query<{ path: string }>(sql, [id])).map(({ path }) => path).sort();
    },
    async read(id, name) {
      const [file] = await database.query<{ sha256: string; content: Buffer }>(
        "SELECT sha256, content FROM research.run_files JOIN research.bodies USING (sha256) WHERE task_id = $1 AND path = $2",
        [id, name],
      );
      if (file && file.sha256 === sha256(file.content)) return file.content;
      throw runError("run-damaged", `The database's copy of ${name} is not what was stored.`);
    },
    inFolder,
    open: (id) =>
      inFolder(id, (folder) =>
        openFinishedRun(folder).catch(() => {
          throw runError("run-damaged", `The database's copy of the run ${id} cannot be read.`);
        }),
      ),
    async assertSame(job) {
      const row = await rowOf(job.task_id);
      if (row) assertSameJob(JSON.parse(row.job), job);
    },
    async assertRemovable({ id }) {
      await migrateSchedules(database);
      const open = await database.query<{ job: string }>("SELECT job FROM research.jobs WHERE state <> 'ended'");
      assertUnneeded(id, {
        jobs: open.map(({ job }) => JSON.parse(job)),
        schedules: await database.query("SELECT name, state FROM research.schedules"),
      });
    },
    async remove(id) {
      await database.transaction((queries) => removeStoredRun(queries, id));
      if (await rowOf(id)) throw runError("run-locked", `The run ${id} has been started again, and was not deleted.`);
    },
    jobOf: (id) => rowOf(id).then((row) => (row && isServed(row) ? JSON.parse(row.job) : undefined)),
  };
}
