import { weighReadings } from "../../lib/engines/answers/weigh-readings.js";
import { byLatestVersions } from "../../lib/engines/authority/later-versions.js";
import { groupBy, uniqueBy } from "../../lib/platform/lists.js";
import type { RunRecord } from "../../lib/results/reports/run-record.js";
import { byClaim } from "../../lib/rules/claims/by-claim.js";
import { closingEvidence, coverageOf } from "../../lib/rules/claims/gaps.js";
import { determineStatus } from "../../lib/rules/claims/status.js";
import { buildEvidence } from "../../lib/rules/evidence/build-evidence.js";
import { freshnessScale, rounded } from "../../lib/rules/evidence/scoring.js";
import { CURRENT_RULES } from "../../lib/rules/versions/registry.js";
import { isPrivate, unstored } from "../../lib/runs/source-shelf.js";
import type { Conclusion } from "../../schemas/conclusion.js";
import type { SourceRow } from "../../schemas/evidence.js";
import type { Gap } from "../../schemas/logs.js";
import type { ResearchRunContext } from "./context.js";
import type { Findings } from "./findings.js";
import { tellProvisional } from "./tell-provisional.js";

export interface Assessment extends Pick<RunRecord, "sources" | "evidence" | "claims" | "gaps" | "coverage"> {
  conclusion: Conclusion;
}

/** What the judge made of each claim's quotes, and what the readings for a question make of the claims that answer it. */
export function judgementsOf({ decisions, asOf }: ResearchRunContext, { claims, judgements, readings }: Findings) {
  const answering = groupBy(
    claims.filter(({ asks }) => asks),
    ({ asks }) => asks?.text,
  );
  const readFor = groupBy(readings, ({ question }) => question);
  const fromReadings = [...answering].flatMap(([text = "", own]) =>
    decisions.make("weigh", (lookup) => weighReadings(own, readFor.get(text) ?? [], lookup, asOf)),
  );
  return [...judgements, ...fromReadings];
}

export const labelAt = (index: number) => `C${index + 1}`;

export const deepQueries = (findings: Findings) =>
  new Set(findings.searches.filter(({ phase }) => phase === "3").map(({ query }) => query));

function listSources({ shelf }: ResearchRunContext, findings: Findings): SourceRow[] {
  const returned = findings.searches.flatMap(({ source_ids, searched_at }) =>
    source_ids.map((id) => ({ id, searched_at })),
  );
  return uniqueBy(returned, ({ id }) => id).map(({ id, searched_at }) => ({
    ...shelf.row(id),
    retrieved_at: searched_at,
  }));
}

/** Applies the rules to what has been judged so far. It makes no call, so it can be repeated at will. */
export function assess(
  context: ResearchRunContext,
  findings: Findings,
  counterSearched = new Set(findings.counterSearches.map(({ claim_id }) => claim_id)),
): Assessment {
  const { settings, decisions, asOf } = context;
  const sources = listSources(context, findings);
  const judged = judgementsOf(context, findings);
  const judgements = groupBy(
    judged.filter(({ stance }) => stance !== "neutral"),
    ({ claimId }) => claimId,
  );
  const setting = {
    freshnessOf: freshnessScale(sources, asOf, settings.half_life_years),
    notices: judged.filter(({ retracts }) => retracts),
  };
  const assessed = findings.claims.map((claim, index) => {
    const evidence = decisions.make("evidence", (sourceOf) =>
      buildEvidence(claim, byLatestVersions(judgements.get(claim.id) ?? [], sourceOf), { ...setting, sourceOf }),
    );
    const verdict = determineStatus(evidence, {
      counterSearched: counterSearched.has(claim.id),
      relevance: claim.slots.decision_relevance,
      settings,
    });
    const row = {
      claim_id: claim.id,
      label: labelAt(index),
      statement: claim.statement,
      headline: claim.headline,
      key_claim: claim.key,
      ...(claim.inputIds && { input_ids: claim.inputIds }),
      ...(claim.answer && { answer: claim.answer }),
      ...verdict,
      ...(context.header.verify && CURRENT_RULES.resultOf(verdict, evidence)),
    };
    return { evidence, row };
  });
  const evidence = assessed.flatMap((claim) => claim.evidence);
  const evidenceOf = byClaim(evidence);
  const searched = deepQueries(findings);
  const gaps = findings.gaps.map(({ queries, ...gap }): Gap => {
    const own = gap.claim_ids.flatMap(evidenceOf);
    const evidence_ids = closingEvidence(gap, own).map((item) => item.evidence_id);
    const unclosed = queries.every((query) => searched.has(query)) ? "BLOCKED" : "OPEN";
    return { ...gap, state: evidence_ids.length > 0 ? "CLOSED" : unclosed, evidence_ids };
  });
  const rows = { evidence, claims: assessed.map(({ row }) => row), gaps };
  return {
    sources,
    ...rows,
    coverage: rounded(coverageOf(gaps)),
    conclusion: CURRENT_RULES.conclude(findings.topic.kind, rows),
  };
}

/** Writes the files that follow from an assessment, and stores the texts that are not withheld. */
export async function writeAssessed(
  { artifacts, storedSource }: ResearchRunContext,
  findings: Findings,
  assessment: Assessment,
): Promise<void> {
  for (const { source_id, path } of assessment.sources)
    if (path) await artifacts.writeSource(storedSource(source_id).text);
  await artifacts.writeLines("sources.jsonl", assessment.sources);
  await artifacts.writeLines("search_log.jsonl", findings.searches);
  await artifacts.writeLines("evidence.jsonl", assessment.evidence);
  await artifacts.writeLines("gaps.jsonl", assessment.gaps);
  const rounds = findings.rounds.map(({ verdicts: _verdicts, ...round }) => round);
  await artifacts.writeJson("coverage_map.json", { coverage: assessment.coverage, rounds });
}

/** The same at a checkpoint, when it is not yet known which of the user's documents will be quoted. */
export async function writeAssessment(context: ResearchRunContext, findings: Findings, assessment: Assessment) {
  // A sealed journal cannot give these files as they stood then, and the last phase writes them all again.
  if (context.decisions.areRecorded) return;
  const sources = assessment.sources.map((row) => (isPrivate(row) ? unstored(row) : row));
  await writeAssessed(context, findings, { ...assessment, sources });
  await tellProvisional(context, findings, assessment);
}
