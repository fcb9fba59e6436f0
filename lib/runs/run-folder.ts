import { existsSync } from "node:fs";
import { access, constants, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { FORMAT_VERSION } from "../../schemas/audit-pack.js";
import { ResearchError } from "../platform/errors.js";
import { namesIn, removeUnfinishedWrites, writing } from "../platform/files/files.js";
import { makeFolder } from "../platform/files/make-folder.js";
import type { Runtime } from "../platform/runtime/runtime.js";
import { withDefaults } from "../platform/settings/resolve-settings.js";
import { assertKnownFormat, formatNewer } from "../platform/storage/format-version.js";
import { CURRENT_RULES, rulesVersionOf } from "../rules/versions/registry.js";
import { fileJournalStore, readFirstLine } from "./journal-file.js";
import { acquireLease, type Lease } from "./lease.js";
import type { RunHeader } from "./run-header.js";
import { portableSettings } from "./without-paths.js";

export const isFinished = (folder: string) => existsSync(join(folder, "audit_pack.json"));

export function assertReadableFormat(version: unknown, folder: string): void {
  if (typeof version === "number") assertKnownFormat(`The run in ${folder}`, version, FORMAT_VERSION);
}

/** A pack or a journal's first line, not yet checked against its schema. */
export interface Versioned {
  format_version?: unknown;
  rules?: { version?: unknown } | null;
}

/** Refuses a run whose format or rules are those of a later version. */
export function assertReadableRun(record: Versioned | null | undefined, folder: string): void {
  assertReadableFormat(record?.format_version, folder);
  const version = record?.rules?.version;
  if (typeof version === "number" && version > CURRENT_RULES.version)
    throw formatNewer(
      `The run in ${folder} follows rules version ${version}; this program knows up to ${CURRENT_RULES.version}.`,
    );
}

/** Its calls were made for rules that no longer make runs, so its journal cannot be gone on with. */
export const isOutdated = (folder: string, header: RunHeader) =>
  !isFinished(folder) && rulesVersionOf(header) !== CURRENT_RULES.version;

export function runDiffers(folder: string, cause: string): ResearchError {
  return new ResearchError("run-differs", `${folder} ${cause}.`, {
    hint: "Choose another --task-id, or add --fresh to move the old folder aside.",
  });
}

const notARun = (folder: string) => runDiffers(folder, "holds files that are not a run");

export const differingKeys = (before: Record<string, unknown>, now: Record<string, unknown>) =>
  Object.keys({ ...before, ...now }).filter((key) => !isDeepStrictEqual(before[key], now[key]));

type Asked = Pick<RunHeader, "goal" | "focus" | "settings" | "verify" | "table" | "previous" | "follows" | "plan">;

/** A document is the same by its text, whichever claims this version would take from it. */
const questionOf = ({ goal, focus, settings, verify, table, previous, follows, plan }: Asked) => ({
  goal,
  focus,
  claims: verify?.document ? undefined : verify?.claims,
  document: verify?.document && [verify.document.sha256, verify.document.links],
  ...table,
  previous: previous === null ? null : previous?.pack_sha256,
  follow: follows?.pack_sha256,
  plan,
  // A setting that came after a run was made stood at its default.
  ...portableSettings(withDefaults(settings)),
});

/** Undefined for a folder that no run has begun in. One that was killed at once leaves a lock and a torn journal. */
export async function readHeader<Header>(folder: string): Promise<Header | undefined> {
  const header = await readFirstLine<Header>(folder);
  if (header) return header;
  if ((await namesIn(folder)).some((name) => name !== ".lock" && name !== "journal.jsonl")) throw notARun(folder);
  return undefined;
}

/** The header of the run already in a folder, once it is known to have asked the same. */
export async function findSameRun(folder: string, asked: Asked): Promise<RunHeader | undefined> {
  const header = await readHeader<RunHeader>(folder);
  if (!header) return undefined;
  if (!header.settings) throw notARun(folder);
  assertReadableRun(header, folder);
  const changed = differingKeys(questionOf(header), questionOf(asked));
  if (changed.length > 0) throw runDiffers(folder, `holds a run that differs in: ${changed.join(", ")}`);
  return header;
}

/** Fails early, before any model is fetched, if the run could not be written. */
export function assertWritable(folder: string): Promise<void> {
  const parent = dirname(folder);
  return writing(parent, async () => {
    makeFolder(parent);
    await access(existsSync(folder) ? folder : parent, constants.W_OK);
  });
}

/** Renames a folder to the first free `NAME.old-N`, and returns that path. */
export async function moveAside(folder: string): Promise<string> {
  const lease = await acquireLease(folder);
  let number = 1;
  while (existsSync(`${folder}.old-${number}`)) number++;
  const aside = `${folder}.old-${number}`;
  try {
    await writing(aside, () => rename(folder, aside));
    await rm(join(aside, ".lock"), { force: true });
  } finally {
    await lease.release();
  }
  return aside;
}

export async function claimFolder(folder: string): Promise<Lease> {
  await writing(folder, async () => makeFolder(folder));
  const lease = await acquireLease(folder);
  await removeUnfinishedWrites(folder);
  return lease;
}

export async function withClaimedFolder<Result>(folder: string, work: (lease: Lease) => Promise<Result>) {
  const lease = await claimFolder(folder);
  return work(lease).finally(lease.release);
}

/** Says that a run starts or resumes, and gives the store of its journal, which a worker keeps in its database too. */
export function beginRun(run: { task_id: string; folder: string; resumed: boolean }, lease: Lease, runtime: Runtime) {
  runtime.emit({ type: "run_started", ...run });
  const inFolder = fileJournalStore(run.folder, lease);
  return runtime.keepJournal?.(inFolder) ?? inFolder;
}
