import { chmod, copyFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Review } from "../../../schemas/review.js";
import { localWriter } from "../../engines/local/writer.js";
import { buildTable } from "../../engines/table/build-table.js";
import { programBuild } from "../../platform/build/program-build.js";
import { makeFolder } from "../../platform/files/make-folder.js";
import { VERSION } from "../../platform/package-files.js";
import { countStatuses } from "../../rules/claims/status.js";
import { readManifest, vouchedFiles } from "../../runs/artifact-writer.js";
import { Journal } from "../../runs/journal.js";
import { fileJournalStore } from "../../runs/journal-file.js";
import type { Lease } from "../../runs/lease.js";
import { NotingWriter } from "../../runs/noting-writer.js";
import { briefClaims } from "../reports/brief-claims.js";
import { claimCards } from "../reports/claim-cards.js";
import { viewReview } from "../reports/review-view.js";
import { renderSearchLog } from "../reports/search-log.js";
import type { Templates } from "../reports/templates.js";
import { writeChanges } from "../series/write-changes.js";
import { writeReports } from "../write-reports.js";
import { carryWritten } from "./carry-written.js";
import type { correctEvidence } from "./correct-evidence.js";
import type { Original } from "./open-original.js";
import type { reassess } from "./reassess.js";

export type Reviewed = ReturnType<typeof correctEvidence> &
  ReturnType<typeof reassess> & { taskId: string; madeAt: string; review: Review };

async function copyFiles({ folder, run }: Original, target: string): Promise<void> {
  for (const name of vouchedFiles(run["audit_pack.json"].manifest).keys()) {
    makeFolder(dirname(join(target, name)));
    await copyFile(join(folder, name), join(target, name));
    // An archived original may be read-only.
    await chmod(join(target, name), 0o666 & ~process.umask());
  }
}

/** Fills an empty folder: the original's files, then those that the corrections change. */
export async function writeReviewedRun(
  original: Original,
  reviewed: Reviewed,
  { folder, lease, templates, signal }: { folder: string; lease: Lease; templates: Templates; signal: AbortSignal },
) {
  const { run, language, overrides, calls } = original;
  const { taskId, review, sources, evidence, claims, gaps, coverage, counterSearches, failures, outcome } = reviewed;
  const before = run["audit_pack.json"];
  const header = { ...original.header, task_id: taskId, review };
  await copyFiles(original, folder);
  const lines = [header, ...original.journal.lines.slice(1)];
  const store = fileJournalStore(folder, lease);
  await store.replace(lines, new Map());
  const journal = await Journal.open(store, header, signal, () => {});
  // Enough for a further review, and too little for a replay, which would make the original's files.
  await journal.note("setup", {
    program_version: VERSION,
    program_build: programBuild(),
    language,
    templates: overrides,
  });

  const artifacts = new NotingWriter(folder, journal);
  await artifacts.writeLines("sources.jsonl", sources);
  await artifacts.writeLines("evidence.jsonl", evidence);
  await artifacts.writeLines("verified_claims.jsonl", claims);
  await artifacts.writeLines("gaps.jsonl", gaps);
  await artifacts.writeLines("counterevidence_log.jsonl", counterSearches);
  await artifacts.writeLines("failures.jsonl", failures);
  await artifacts.writeLines("claim_cards.jsonl", claimCards(claims, evidence));
  await artifacts.writeJson("coverage_map.json", { ...run["coverage_map.json"], coverage });

  const searches = run["search_log.jsonl"];
  const { since = null, until = null, include_domains = [], exclude_domains = [] } = searches[0]?.filters ?? {};
  const written = carryWritten(before, reviewed);
  const listed = await localWriter.brief({ claims: briefClaims(reviewed) });
  const record = {
    ...reviewed,
    header,
    searches,
    calls,
    review: await viewReview(review, reviewed, language),
    charges: before.usage.charges,
    studies: before.studies,
    asOf: before.as_of,
    stopReason: before.stop_reason,
    filters: { since, until, includeDomains: include_domains, excludeDomains: exclude_domains },
    brief: written ? { answer: written.summary.length > 0 ? [] : listed.answer, findings: [], written } : listed,
    themes: new Map(run["normalized_claims.jsonl"].map(({ claim_id, theme }) => [claim_id, theme])),
  };
  const answer = await writeReports(record, { artifacts, templates, textOf: (id) => original.sourceOf(id).text });
  await artifacts.writeText("search_log.md", renderSearchLog(record, templates));
  const tally = { counts: countStatuses(claims), evidence: evidence.length };
  const corrected = {
    ...before,
    task_id: taskId,
    created_at: reviewed.madeAt,
    outcome,
    ...(reviewed.conclusion && { conclusion: reviewed.conclusion }),
    ...(before.table && { table: buildTable(reviewed) }),
    ...(written && { written }),
    summary: { ...before.summary, ...tally, answer, coverage },
    gaps,
    verified_claims: claims,
    evidence,
    counterevidence_log: counterSearches,
    failures,
    review,
  };
  const rows = { "sources.jsonl": sources, "evidence.jsonl": evidence, "verified_claims.jsonl": claims };
  const changes = await writeChanges(
    header.previous,
    { ...run, ...rows, "audit_pack.json": corrected },
    { artifacts, templates },
  );
  const pack = { ...corrected, ...changes, manifest: await readManifest(folder) };
  await artifacts.writeJson("audit_pack.json", pack);
  return pack;
}
