import { existsSync } from "node:fs";
import { basename } from "node:path";
import { ResearchError } from "../../platform/errors.js";
import { sha256 } from "../../platform/hash.js";
import { unique } from "../../platform/lists.js";
import { comparedPart } from "../../runs/compared-run.js";
import { journalPath, readFirstLine } from "../../runs/journal-file.js";
import type { PreviousRun } from "../../runs/previous-run.js";
import { isFinished } from "../../runs/run-folder.js";
import type { RunHeader } from "../../runs/run-header.js";
import { auditRun } from "../audit/audit-run.js";
import { checkFolder } from "../audit/check-folder.js";
import { openFinishedRun, runDamaged } from "../audit/open-finished-run.js";
import type { StoredRun } from "../audit/read-run.js";
import { readPackBytes } from "../audit/signature.js";
import { chooseCarried } from "./choose-carried.js";
import { sourceKey } from "./new-sources.js";

const SOURCES_REMEMBERED = 5000;

/** A finished run that another builds on, once it has passed its audit. */
export async function openAuditedRun(folder: string): Promise<StoredRun> {
  if (!isFinished(folder) && !existsSync(journalPath(folder)))
    throw new ResearchError("run-missing", `There is no earlier run at ${folder}.`, {
      hint: "Name a finished run by its task id or its folder.",
    });
  const unsafe = await checkFolder(folder);
  if (unsafe.length > 0) throw runDamaged(folder, unsafe);
  const run = await openFinishedRun(folder);
  const { problems } = await auditRun(folder);
  if (problems.length > 0) throw runDamaged(folder, problems);
  return run;
}

async function readPrevious(folder: string): Promise<PreviousRun> {
  const run = await openAuditedRun(folder);
  const before = (await readFirstLine<RunHeader>(folder))?.previous;
  return {
    pack_sha256: sha256(await readPackBytes(folder)),
    folder_name: basename(folder),
    run: comparedPart(run),
    headlines: run["audit_pack.json"].verify ? [] : run["scope.json"].headline_claims,
    ...chooseCarried(run, before?.carried ?? []),
    seen: unique([...run["sources.jsonl"].map(sourceKey), ...(before?.seen ?? [])]).slice(0, SOURCES_REMEMBERED),
  };
}

/**
 * Reads and audits the run that another follows. Once the follower has begun in `begunIn`, its header stands in for a
 * previous run of the same name that has been removed since, wholly or in part.
 */
export async function openPrevious(folder: string, begunIn: string | undefined): Promise<PreviousRun> {
  try {
    return await readPrevious(folder);
  } catch (error) {
    const kept = begunIn === undefined ? undefined : (await readFirstLine<RunHeader>(begunIn))?.previous;
    if (kept && [kept.folder_name, kept.run["audit_pack.json"].task_id].includes(basename(folder))) return kept;
    throw error;
  }
}
