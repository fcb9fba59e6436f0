import type { Brief } from "../../lib/engines/roles/engine.js";
import { buildTable } from "../../lib/engines/table/build-table.js";
import { cellLimitsFor } from "../../lib/engines/table/limits.js";
import { packRecord } from "../../lib/engines/verify/given.js";
import { claimLimitsFor } from "../../lib/engines/verify/limits.js";
import { unique } from "../../lib/platform/lists.js";
import { claimCards } from "../../lib/results/reports/claim-cards.js";
import { renderSearchLog } from "../../lib/results/reports/search-log.js";
import { writeChanges } from "../../lib/results/series/write-changes.js";
import { writeReports } from "../../lib/results/write-reports.js";
import { sourcesDown } from "../../lib/retrieval/search/reach.js";
import { countStatuses } from "../../lib/rules/claims/status.js";
import { outcomeOf, verifyOutcome } from "../../lib/rules/claims/termination.js";
import { SCORING } from "../../lib/rules/evidence/scoring.js";
import { readManifest } from "../../lib/runs/artifact-writer.js";
import { FailureDetector } from "../../lib/runs/failure-detector.js";
import { sealJournal } from "../../lib/runs/seal-journal.js";
import { usageOf } from "../../lib/runs/spending.js";
import { withoutPaths } from "../../lib/runs/without-paths.js";
import { counted } from "../../lib/text/counted.js";
import { type AuditPack, FORMAT_VERSION } from "../../schemas/audit-pack.js";
import { PHASES } from "../../schemas/common/vocabulary.js";
import type { SourceRow } from "../../schemas/evidence.js";
import { closeSources } from "./close-sources.js";
import type { PhaseHandler, ResearchRunContext } from "./context.js";
import type { Findings } from "./findings.js";
import { followsInPack } from "./follow.js";
import { whileGettingReady } from "./get-ready.js";
import { planBrief } from "./plan-brief.js";
import { runAgent } from "./run-agents.js";
import { withCheckpoint } from "./run-phase.js";

function retriedPhases({ journal }: ResearchRunContext): Findings["failures"] {
  return PHASES.flatMap((phase) => {
    const detector = new FailureDetector(phase);
    for (const { step, message } of journal.retries)
      if (step === phase)
        detector.record("tool_error", withoutPaths(message), "ran the phase again from the last checkpoint");
    return detector.failures;
  });
}

function comparedRows(
  { storedSource }: ResearchRunContext,
  pack: Omit<AuditPack, "manifest">,
  { claims, searches }: Findings,
  sources: SourceRow[],
) {
  return {
    "audit_pack.json": pack,
    "verified_claims.jsonl": pack.verified_claims,
    "evidence.jsonl": pack.evidence,
    "counterevidence_log.jsonl": pack.counterevidence_log,
    "sources.jsonl": sources,
    "search_log.jsonl": searches,
    "raw_claims.jsonl": claims.flatMap(({ id, quotes }) =>
      quotes.map(({ sourceId, start, end }) => ({
        claim_id: id,
        source_id: sourceId,
        quote: storedSource(sourceId).text.slice(start, end),
      })),
    ),
    "normalized_claims.jsonl": claims.map(({ id, quotes, slots }) => ({
      claim_id: id,
      decision_relevance: slots.decision_relevance,
      source_ids: unique(quotes.map(({ sourceId }) => sourceId)),
    })),
  };
}

/** Phase 4: write the report, then the audit pack, whose presence marks the run as finished. */
export const synthesis: PhaseHandler = {
  phase: "4",
  name: "Synthesis",
  async run(context, open) {
    const { header, settings, artifacts, templates, shelf, storedSource, decisions, asOf, filters } = context;
    const { findings: before, assessment, studies, shelved } = await closeSources(context, open);
    const { claims, evidence, gaps, sources, coverage, conclusion } = assessment;
    const writing = runAgent(context, before, { phase: "4", name: "brief" }, (agent) =>
      header.verify || header.table
        ? Promise.resolve<Brief>({ answer: [], findings: [] })
        : planBrief(agent, assessment, before, settings.length),
    );
    const { result: brief, findings } = await whileGettingReady(context, writing);
    const failures = [...findings.failures, ...retriedPhases(context)];
    const { stopReason, searches, counterSearches, calls } = findings;
    const outcome = header.verify
      ? verifyOutcome(claims, searches, settings.termination)
      : outcomeOf({ stopReason, coverage, hasEvidence: evidence.length > 0 }, settings.termination);
    const themes = new Map(findings.claims.map(({ id, slots }) => [id, slots.theme]));
    const work = { searches, counterSearches, failures, calls, charges: context.purse.charges };
    const down = sourcesDown(searches).map(({ source }) => source);
    const answer = await writeReports(
      { ...assessment, ...work, header, asOf, filters, outcome, stopReason, brief, themes, studies },
      { artifacts, templates, textOf: (sourceId) => storedSource(sourceId).text },
    );

    const summary = `${outcome}, ${counted(claims.length, "claim")}`;
    const checkpoints = await withCheckpoint(context, synthesis.phase, { findings, summary });
    await artifacts.writeText("search_log.md", renderSearchLog({ ...assessment, header, searches }, templates));
    await artifacts.writeText(
      "README.md",
      templates.render("folder-readme.md", {
        header,
        scoring: SCORING,
        settings,
        inSeries: header.previous !== undefined,
      }),
    );
    await artifacts.writeLines("claim_cards.jsonl", claimCards(claims, evidence));
    await artifacts.writeLines("failures.jsonl", failures);
    await artifacts.writeJson("checkpoints.json", checkpoints);
    const pack: Omit<AuditPack, "manifest"> = {
      format_version: FORMAT_VERSION,
      program_version: header.program_version,
      program_build: header.program_build,
      task_id: header.task_id,
      goal: header.goal,
      focus: header.focus,
      ...(header.verify && { verify: packRecord(header.verify) }),
      ...followsInPack(header),
      created_at: context.startedAt,
      as_of: asOf,
      outcome,
      stop_reason: stopReason,
      settings: { ...header.settings, risk: settings.risk, overview: settings.overview },
      rules: {
        ...header.rules,
        scoring: SCORING,
        half_life_years: settings.half_life_years,
        termination: settings.termination,
        limits: header.verify
          ? claimLimitsFor(settings.depth)
          : header.table
            ? cellLimitsFor(settings.depth)
            : context.limits,
        tier_rules: shelf.tierRules,
      },
      engine: header.engine,
      corpora: header.corpora,
      conclusion,
      ...(header.table && { table: buildTable(assessment) }),
      ...(studies && { studies }),
      ...(brief.written && { written: brief.written }),
      summary: {
        answer,
        counts: countStatuses(claims),
        claims: claims.length,
        evidence: evidence.length,
        sources: sources.length,
        coverage,
      },
      usage: {
        searches: searches.length,
        ...usageOf(calls, work.charges),
        fallbacks: failures.filter(({ fallback }) => fallback).length,
      },
      ...(down.length > 0 && { sources_down: down }),
      phase_results: checkpoints,
      gaps,
      verified_claims: claims,
      evidence,
      counterevidence_log: counterSearches,
      failures,
    };
    const changes = await writeChanges(header.previous, comparedRows(context, pack, findings, sources), context);
    await sealJournal(context.journal, { header, decisions, sources: shelved, lastPhase: synthesis.phase });
    await artifacts.writeJson("audit_pack.json", {
      ...pack,
      ...changes,
      manifest: await readManifest(artifacts.folder),
    });
    return { findings: { ...findings, failures, checkpoints }, summary };
  },
};
