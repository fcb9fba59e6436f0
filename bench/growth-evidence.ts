import { sha256 } from "../lib/platform/hash.js";
import { unique } from "../lib/platform/lists.js";
import { checkScores } from "../lib/results/audit/check-rules.js";
import { openFinishedRun } from "../lib/results/audit/open-finished-run.js";
import { claimCards } from "../lib/results/reports/claim-cards.js";
import { renderHtmlReport } from "../lib/results/reports/html/html-report.js";
import { renderResearchReport } from "../lib/results/reports/research-report.js";
import type { RunRecord } from "../lib/results/reports/run-record.js";
import { loadTemplates } from "../lib/results/reports/templates.js";
import { NO_FILTERS } from "../lib/retrieval/search/filters.js";
import { determineStatus } from "../lib/rules/claims/status.js";
import { buildEvidence } from "../lib/rules/evidence/build-evidence.js";
import type { Judgement } from "../lib/rules/evidence/judgement.js";
import { freshnessScale } from "../lib/rules/evidence/scoring.js";
import { readFirstLine } from "../lib/runs/journal-file.js";
import type { RunHeader } from "../lib/runs/run-header.js";
import { SourceShelf } from "../lib/runs/source-shelf.js";
import { readWriter, times } from "./growth-inputs.js";

const RUN = "runs/run";

/**
 * Clusters, scores, reports and audits one claim with a quote from each of `count` sites, which pass on one study or
 * each its own. A depth caps the quotes that a run reads, so they are given here, in place of a small run's own.
 */
export async function weighQuotes(count: number, oneStudy: boolean, data: string): Promise<void> {
  const writer = (await readWriter(data))();
  const run = await openFinishedRun(RUN);
  const { as_of: asOf, rules, settings, created_at } = run["audit_pack.json"];
  const shelf = new SourceShelf({ tier_rules: [] });
  const judgements = times(count, (index): Judgement => {
    const quote = `${writer.sentence()} It had ${index} wards.`;
    const text = `${quote} ${writer.text()}`;
    const sourceId = shelf.add({
      ...{ text, sha256: sha256(text), location: `${index}.md`, url: `https://site-${index}.example/`, id: null },
      ...{ title: null, publisher: null, doi: null, publishedAt: asOf, dateOrigin: "field", tier: "B", biasFlags: [] },
    });
    const name = `trial ${oneStudy ? 0 : index}`;
    return {
      ...{ quote: { sourceId, start: 0, end: quote.length }, stance: "supports", kind: "finding", certainty: 1 },
      origin: { type: "study", label: name, names: [name], places: [], journals: [] },
      ...{ reason: "", referent: null, retracts: false, judgedBy: "the benchmark" },
    };
  });
  const sources = judgements.map(({ quote }) => ({ ...shelf.get(quote.sourceId), retrieved_at: created_at }));
  const freshnessOf = freshnessScale(sources, asOf, rules.half_life_years);
  const evidence = buildEvidence({ id: "claim-1", about: null }, judgements, {
    ...{ sourceOf: shelf.get, freshnessOf, notices: [] },
  });
  const clusters = unique(evidence.map(({ cluster_id }) => cluster_id)).length;
  if (oneStudy ? clusters !== 1 : clusters < 0.9 * count) throw new Error(`The quotes form ${clusters} clusters.`);

  const verdict = determineStatus(evidence, { counterSearched: true, relevance: "high", settings });
  const claims = [
    { claim_id: "claim-1", label: "C1", statement: "It works.", headline: true, key_claim: true, ...verdict },
  ];
  const record: RunRecord = {
    ...{ header: (await readFirstLine(RUN)) as RunHeader, asOf, filters: NO_FILTERS, claims, evidence, sources },
    ...{ outcome: "complete", stopReason: "converged", coverage: 1, brief: { answer: [], findings: [] } },
    ...{ themes: new Map(), gaps: [], searches: [], counterSearches: [], failures: [], calls: [] },
  };
  const templates = await loadTemplates("en", undefined);
  renderHtmlReport(renderResearchReport(record, templates).markdown(), record, templates, (id) => shelf.get(id).text);
  claimCards(claims, evidence);
  const [problem] = checkScores({ ...run, "sources.jsonl": sources, "evidence.jsonl": evidence });
  if (problem) throw new Error(problem.message);
}
