import { localWriter } from "../../lib/engines/local/writer.js";
import { attempt } from "../../lib/platform/errors.js";
import { briefClaims } from "../../lib/results/reports/brief-claims.js";
import type { RunRecord } from "../../lib/results/reports/run-record.js";
import { renderReport } from "../../lib/results/write-reports.js";
import { answerParts } from "../../lib/text/answer-marks.js";
import type { ResearchRunContext } from "./context.js";
import type { Findings } from "./findings.js";

/** Tells the answer that the report would give on the evidence so far. It makes no call and no decision. */
export async function tellProvisional(
  { header, asOf, filters, templates, decisions, emit }: ResearchRunContext,
  { searches, counterSearches, failures, calls, stopReason, claims }: Findings,
  assessment: Pick<RunRecord, "sources" | "evidence" | "claims" | "gaps" | "coverage" | "conclusion">,
): Promise<void> {
  if (assessment.evidence.length === 0 || decisions.areRecorded) return;
  const brief = await localWriter.brief({ claims: briefClaims(assessment) });
  const themes = new Map(claims.map(({ id, slots }) => [id, slots.theme]));
  const work = { searches, counterSearches, failures, calls, stopReason, themes, brief };
  // A user's template may fail on a run that is half done, which must not fail the run.
  const report = attempt(() =>
    renderReport({ ...assessment, ...work, header, asOf, filters, outcome: "partial" }, templates),
  );
  if (!report) return;
  const borrowed = [...assessment.evidence.map(({ quote }) => quote), ...claims.map(({ statement }) => statement)];
  // The claims that the labels name are not written yet.
  const answer = answerParts(report.answer, borrowed).flatMap(({ text, claim }) => (claim ? [] : text));
  emit({ type: "provisional", answer: answer.join("").replace(/^ (?! )/gm, "") });
}
