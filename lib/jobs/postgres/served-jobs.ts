import { EVENT_VERSION, type ResearchEvent } from "../../../schemas/events.js";
import type { Runtime } from "../../platform/runtime/runtime.js";
import { openDatabase } from "../../platform/storage/postgres.js";
import { removeUnnamedBodies } from "./stored-folders.js";

/** What the servers of one database share about its jobs. Its tables must be migrated. */
export function servedJobs(runtime: Runtime) {
  const database = openDatabase(runtime, { connections: 2 });
  const finds = async (sql: string, ...values: unknown[]) => (await database.query(sql, values)).length > 0;

  return {
    has: (id: string) => finds("SELECT FROM research.jobs WHERE task_id = $1", id),

    /** False if the database has no such job. */
    rename: (id: string, name: string | null) =>
      finds("UPDATE research.jobs SET name = $2 WHERE task_id = $1 RETURNING task_id", id, name),

    markOwn: (id: string) => finds("UPDATE research.jobs SET begun_by_server = true WHERE task_id = $1", id),
    isOwn: (id: string) => finds("SELECT FROM research.jobs WHERE task_id = $1 AND begun_by_server", id),

    /** Those of every try, in order. The list only grows. */
    async events(id: string): Promise<(ResearchEvent | { type: "ended" })[] | undefined> {
      const sql = "SELECT past_events || events events FROM research.jobs WHERE task_id = $1";
      const [row] = await database.query<{ events: string[] }>(sql, [id]);
      return row?.events.map((text) => JSON.parse(text));
    },

    /** Drops the journal of a job that ended unfinished, and says why among its events. Its name and events stay. */
    async dropJournal(id: string, message: string): Promise<void> {
      await database.query(
        `WITH job AS (
           UPDATE research.jobs SET events = events || $2::text
           WHERE task_id = $1 AND state = 'ended' AND finished_job IS NULL RETURNING task_id),
         lines AS (DELETE FROM research.journal_lines WHERE task_id IN (SELECT task_id FROM job))
         DELETE FROM research.run_files WHERE task_id IN (SELECT task_id FROM job)`,
        [id, JSON.stringify({ version: EVENT_VERSION, type: "notice", message })],
      );
      await removeUnnamedBodies(database).catch(() => {});
    },

    close: database.close,
  };
}
export type ServedJobs = ReturnType<typeof servedJobs>;
