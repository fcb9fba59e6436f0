import type { VerifiedClaim } from "../../../schemas/claims.js";
import type { Evidence } from "../../../schemas/evidence.js";
import type { Gap } from "../../../schemas/logs.js";
import { groupBy } from "../../platform/lists.js";
import type { Say } from "../../platform/templates/wording.js";
import { byClaim } from "../../rules/claims/by-claim.js";
import { sideOf } from "../../rules/evidence/scoring.js";
import { asPlainText, citation, escapeMarkdown } from "../../text/markdown.js";
import { mainCaveat, viewAnswer, viewTimeline } from "./answer-view.js";
import { viewClaimBlocks } from "./claim-blocks.js";
import { exclusionRule } from "./claim-cards.js";
import { type ClaimView, viewClaim } from "./claim-view.js";
import { viewCommon } from "./common-view.js";
import { viewConclusion } from "./conclusion-view.js";
import { ON_FIRST_PAGE, viewLeftOut } from "./left-out-view.js";
import { QuoteView } from "./quote-view.js";
import type { Report, RunRecord } from "./run-record.js";
import { outageWarning, wasRationed } from "./service-view.js";
import { viewStudies } from "./table-view.js";
import type { Templates } from "./templates.js";
import { viewWarnings } from "./warnings-view.js";
import { viewWritten } from "./written-view.js";

/** Each claim goes in one section after the first page. */
function sectionOf({ claim, pro, con, reversals }: ClaimView) {
  if (claim.status !== "REFUTED" && pro.length > 0 && con.length > 0) return "disputes";
  if (con.length > 0 || reversals.length > 0) return "overtaken";
  return pro.length >= 2 || claim.status === "CONDITIONED" ? "themes" : "single";
}

function viewDispute(view: ClaimView, quotes: QuoteView, say: Say) {
  const voices = (side: ClaimView["pro"]) =>
    side
      .map((cluster) => {
        const origin = cluster.find((item) => item.origin?.label)?.origin;
        const name = origin && quotes.originName(origin);
        const notes = [quotes.credit(cluster[0]), quotes.sampleNote(cluster[0]), quotes.clusterNote(cluster)]
          .filter(Boolean)
          .join(say("semicolon"));
        return name ? say("voice", { name, notes }) : notes;
      })
      .join(say("dot"));
  return {
    ...view,
    remarks: [
      ...(view.claim.headline ? view.later : view.remarks),
      say("side", { side: say("for"), voices: voices(view.pro) }),
      say("side", { side: say("against"), voices: voices(view.con) }),
    ],
  };
}

function viewGap({ kind, question, claim_ids }: Gap, views: readonly ClaimView[], say: Say): string[] {
  const own = views.filter(({ claim }) => claim_ids.includes(claim.claim_id));
  if (own.length === 0 && kind !== "focus") return [];
  return [
    say(`gap.${kind}`, {
      cites: own.map(({ cite }) => cite).join(" "),
      statement: own[0]?.statement,
      question: escapeMarkdown(question),
    }),
  ];
}

/** How a finding's own quote counts in a headline claim, if it does. */
function bearingOf(
  claim: VerifiedClaim,
  own: readonly Evidence[],
  { claims, evidence }: RunRecord,
  say: Say,
): string | undefined {
  const supporting = new Set(own.filter(({ stance }) => stance === "supports").map(({ quote }) => quote));
  for (const { claim_id, label } of claim.headline ? [] : claims.filter(({ headline }) => headline)) {
    const twin = evidence.find((item) => item.claim_id === claim_id && item.counted && supporting.has(item.quote));
    if (twin) return say(`bearing.${sideOf(twin.stance)}`, { cite: citation(label) });
  }
  return undefined;
}

export function renderResearchReport(run: RunRecord, templates: Templates): Report {
  const { say } = templates;
  const quotes = new QuoteView(run.sources, say);
  const evidenceOf = byClaim(run.evidence);
  const exclusionOf = exclusionRule(run.claims, run.evidence);
  const views = run.claims.flatMap((claim) => {
    const own = evidenceOf(claim.claim_id);
    return exclusionOf(claim) ? [] : [viewClaim(claim, own, quotes, say, bearingOf(claim, own, run, say))];
  });
  const labelled = (labels: readonly string[]) =>
    labels.flatMap((label) => views.filter(({ claim }) => claim.label === label));
  const viewsOf = (ids: readonly string[]) => ids.flatMap((id) => views.filter(({ claim }) => claim.claim_id === id));
  const read = run.sources.length;
  const isAlone = run.conclusion?.kind === "yes_no" && run.gaps.length === 1;
  const headlines = views
    .filter(({ claim }) => claim.headline)
    .map((view) => viewAnswer(view, { asked: !isAlone && view.statement, read }, quotes, say));
  const prose = viewWritten(run, { views, quotes, say });
  const { summary, shown, ...concluded } = viewConclusion(
    run,
    { viewsOf, quotes, say, read },
    { isWritten: !!run.brief.written },
  );
  const isNew = (item: string) =>
    !shown.some(({ claim }) => claim.label === item) &&
    !views.some(({ claim }) => claim.label === item && claim.answer);
  const answers = labelled(run.brief.answer).map((view) => ({
    ...view,
    quotes: view.pro.slice(0, 1).map((cluster) => quotes.full(cluster[0], cluster)),
  }));
  const told = new Set([...run.brief.answer, ...run.brief.findings, ...shown.map(({ claim }) => claim.label)]);
  const leading = summary.length > 0 ? [] : answers.filter(({ claim }) => isNew(claim.label));
  const section = (name: ReturnType<typeof sectionOf>) =>
    views.filter((view) => sectionOf(view) === name && view.evidence.length > 0 && !view.claim.answer);
  // The written text takes the place of a claim's line, and a brief report leaves the rest to its last part.
  const isBrief = !!run.brief.written && run.header.settings.length === "brief";
  const unwritten = (name: ReturnType<typeof sectionOf>) =>
    section(name).filter((view) => !prose.told.includes(view) && (!isBrief || name === "overtaken"));
  // A line of the first page says all that these two sections would, so they only point back to it.
  const listing = (name: "themes" | "single") => {
    const members = unwritten(name).filter(({ claim }) => !claim.headline);
    const above = members.filter(({ claim }) => told.has(claim.label));
    return {
      themes: byTheme(members.filter((view) => !above.includes(view))),
      above: above.map(({ cite }) => cite).join(" "),
    };
  };
  const byTheme = (members: ClaimView[]) =>
    [...groupBy(members, ({ claim }) => run.themes.get(claim.claim_id))].map(([theme, claims]) => ({
      title: say(`theme.${theme}`),
      claims,
    }));
  const carrying = [...headlines, ...shown, ...leading, ...(headlines.length > 0 ? [] : prose.cited)];
  const caveat = carrying.some(({ backing, evidence }) => backing && evidence.length > 0) && mainCaveat(carrying, say);
  const isFound = [run.conclusion, ...(run.conclusion?.parts ?? [])].every((one) => one?.strength !== "none");
  const isCutShort = !!outageWarning(run, say) || wasRationed(run);
  const [themed, single] = [listing("themes"), listing("single")];

  const view = {
    outcome: run.outcome === "insufficient" ? "" : say(`outcome.${isCutShort ? "partial" : run.outcome}`),
    warnings: [...viewWarnings(run, say), ...prose.warnings],
    headlines,
    ...concluded,
    answers,
    leading,
    isEmpty: headlines.length + summary.length + leading.length === 0 && !prose.answer,
    prose,
    caveat,
    findings: labelled(run.brief.findings),
    further: labelled(run.brief.findings.filter(isNew)),
    studies: run.studies && viewStudies(run.studies, quotes, say),
    themes: themed.themes,
    themesAbove: themed.above,
    disputes: section("disputes").map((dispute) => viewDispute(dispute, quotes, say)),
    overtaken: unwritten("overtaken"),
    single: single.themes,
    singleAbove: single.above,
    timeline: viewTimeline(views, quotes, say),
    gaps: run.gaps.filter(({ state }) => state !== "CLOSED").flatMap((gap) => viewGap(gap, views, say)),
    mayBeUnread: isFound ? [] : viewLeftOut(run, say, ON_FIRST_PAGE),
    claims: viewClaimBlocks(views, run, quotes, say),
  };
  const plainAnswers = [
    ...headlines.flatMap(({ head, sides }) => [head, ...(sides[0]?.quotes.slice(0, 1) ?? [])]).map(asPlainText),
    ...[...prose.plain, ...summary, ...leading.map(({ line }) => line)].map(asPlainText),
  ];
  return {
    markdown: () => templates.render("final-report.md", { ...view, ...viewCommon(run, quotes, say) }),
    answer: plainAnswers.join("\n") || say("answer.none"),
  };
}
