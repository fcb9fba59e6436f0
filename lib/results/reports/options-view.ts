import type { Gap } from "../../../schemas/logs.js";
import type { Option, Sentence } from "../../../schemas/written.js";
import { unique } from "../../platform/lists.js";
import { escapeMarkdown, pipeTable } from "../../text/markdown.js";
import type { ClaimView } from "./claim-view.js";
import { citedBy, viewSentences, type WrittenTools, withoutStop } from "./sentence-view.js";

const MOST = { changes: 4, stated: 2 };

/** Code says what would change the choice, from where the claims behind it are weak, so nothing in it is invented. */
function viewChanges(weighed: readonly ClaimView[], gaps: readonly Gap[], { quotes, say }: WrittenTools): string[] {
  const worded = (key: string) => (view: ClaimView) =>
    say(`written.change.${key}`, { cite: view.cite, statement: withoutStop(view.statement) });
  const conditions = weighed.flatMap(({ claim, pro, cite }) => {
    const premise = claim.lean === "supports" && pro.flat().find(({ stance }) => stance === "qualifies");
    return premise ? say("written.change.condition", { quote: quotes.plain(premise), cite }) : [];
  });
  const disputed = weighed.filter(
    ({ claim, pro, con }) => !["VERIFIED", "REFUTED"].includes(claim.status) && pro.length > 0 && con.length > 0,
  );
  const stated = weighed.filter(({ pro, con }) => pro.length + con.length === 1).slice(0, MOST.stated);
  const unanswered = gaps
    .filter(({ kind, state, claim_ids }) => kind === "focus" && state !== "CLOSED" && claim_ids.length === 0)
    .map(({ question }) => say("written.change.unanswered", { question: escapeMarkdown(question) }));
  const changes = [...conditions, ...disputed.map(worded("disputed")), ...unanswered, ...stated.map(worded("stated"))];
  return [...changes.slice(0, MOST.changes), say("written.change.own")];
}

/** The end of a report on what to do. The options' own reasons are weighed before the rest that it `told`. */
export function viewChoice(
  options: readonly Option[],
  told: readonly ClaimView[],
  gaps: readonly Gap[],
  tools: WrittenTools,
) {
  const { views, say } = tools;
  const cell = (sentences: readonly Sentence[]) => viewSentences(sentences, tools) || say("written.option.nothing");
  const rows = options.map((option) => [`**${escapeMarkdown(option.name)}**`, cell(option.for), cell(option.against)]);
  const reasons = citedBy(
    options.flatMap((option) => [...option.for, ...option.against]),
    views,
  );
  const head = ["option", "option.for", "option.against"].map((key) => say(`written.${key}`));
  return {
    lead: say(reasons.length > 0 ? "written.options.lead" : "written.options.none"),
    table: reasons.length > 0 ? pipeTable(head, rows) : [],
    changes: viewChanges(unique([...reasons, ...told]), gaps, tools),
  };
}
