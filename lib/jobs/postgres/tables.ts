import { JOBS_FORMAT_VERSION } from "../../../schemas/jobs.js";
import { assertKnownFormat } from "../../platform/storage/format-version.js";
import { migrate } from "../../platform/storage/migrate.js";
import type { Database } from "../../platform/storage/postgres.js";

/** JSON is kept as text, since jsonb refuses \u0000 and lone surrogates and reorders keys. */
const STEPS = [
  `CREATE TABLE research.jobs (
     task_id text PRIMARY KEY,
     format_version integer NOT NULL,
     job text NOT NULL,
     state text NOT NULL CHECK (state IN ('queued', 'running', 'ended')),
     ticket bigint,
     token text,
     worker text,
     lease_until timestamptz,
     lapses integer NOT NULL DEFAULT 0,
     cancelled boolean NOT NULL DEFAULT false,
     events text[] NOT NULL DEFAULT '{}',
     outcome text,
     finished_job text,
     finished_outcome text,
     created_at timestamptz NOT NULL DEFAULT now());
   CREATE INDEX ON research.jobs (state) WHERE state <> 'ended';
   CREATE TABLE research.journal_lines (
     task_id text REFERENCES research.jobs ON DELETE CASCADE,
     number integer,
     line text NOT NULL,
     PRIMARY KEY (task_id, number));
   CREATE TABLE research.bodies (sha256 text PRIMARY KEY, content bytea NOT NULL);
   CREATE TABLE research.run_files (
     task_id text REFERENCES research.jobs ON DELETE CASCADE,
     path text,
     sha256 text NOT NULL REFERENCES research.bodies,
     PRIMARY KEY (task_id, path));
   CREATE INDEX ON research.run_files (sha256);
   CREATE TABLE research.workers (name text PRIMARY KEY, alive_until timestamptz NOT NULL);
   CREATE UNLOGGED TABLE research.paces (service text PRIMARY KEY, starts_ms double precision[] NOT NULL)`,
  `ALTER TABLE research.jobs
     ADD name text,
     ADD begun_by_server boolean NOT NULL DEFAULT false,
     ADD past_events text[] NOT NULL DEFAULT '{}'`,
];

/** Picks the row of job $1 while the lease $2 holds it. Every write of a worker depends on this. */
export const HELD = "task_id = $1 AND token = $2 AND state = 'running'";

/** Those who add bodies share this lock, and those who delete bodies take it alone. */
export const BODIES_LOCK = "hashtext('research.bodies')";

export const migrateJobTables = (database: Database) => migrate(database, "jobs", STEPS);

export const assertReadableJob = (taskId: string, version: number) =>
  assertKnownFormat(`The job ${taskId}`, version, JOBS_FORMAT_VERSION);
