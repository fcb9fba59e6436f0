import type { WrittenSection } from "../../../schemas/written.js";
import { CURRENT_RULES } from "../../rules/versions/registry.js";
import { escapeMarkdown, pipeTable } from "../../text/markdown.js";
import type { ClaimView } from "./claim-view.js";
import { viewChoice } from "./options-view.js";
import type { RunRecord } from "./run-record.js";
import { citedBy, untoldRemarks, viewSentences, type WrittenTools } from "./sentence-view.js";

const FIRMNESS = ["confirmed", "likely", "stated", "disputed", "none"];
/** With fewer claims, the sentences themselves show at a glance how firm each is. */
const CLAIMS_FOR_A_TABLE = 6;

const firmnessOf = ({ claim, evidence }: ClaimView) =>
  claim.lean === "refutes" && claim.status !== "CONTESTED" ? "none" : CURRENT_RULES.strengthOf(claim, evidence);

/** A row for each section, and a column for each degree of backing that a claim has. */
function viewFirmness(sections: readonly { title: string; cited: ClaimView[] }[], { say }: WrittenTools): string[] {
  const all = sections.flatMap(({ cited }) => cited);
  const columns = FIRMNESS.filter((firmness) => all.some((view) => firmnessOf(view) === firmness));
  if (all.length < CLAIMS_FOR_A_TABLE || columns.length < 2 || sections.length < 2) return [];
  const cell = (cited: ClaimView[], firmness: string) =>
    cited.flatMap((view) => (firmnessOf(view) === firmness ? view.cite : [])).join(" ");
  return pipeTable(
    [say("written.topic"), ...columns.map((firmness) => say(`written.firmness.${firmness}`))],
    sections.map(({ title, cited }) => [title, ...columns.map((firmness) => cell(cited, firmness))]),
  );
}

/** A chat model's report: its summary, its sections and the options. All are empty where none wrote it. */
export function viewWritten({ brief: { written }, gaps }: RunRecord, tools: WrittenTools) {
  const { views, say } = tools;
  const { summary = [], sections: own = [], options = null } = written ?? {};
  const body = own.flatMap(({ paragraphs }) => paragraphs.flat());
  const all = [...summary, ...body];
  const titleOf = ({ title }: WrittenSection, cited: readonly ClaimView[], at: number) => {
    const key = cited.some(({ claim }) => claim.headline) ? "evidence" : at > 0 ? "other" : "findings";
    return title ? escapeMarkdown(title) : say(`written.title.${key}`);
  };
  const sections = own
    .map((section, at) => {
      const cited = citedBy(section.paragraphs.flat(), views);
      const paragraphs = section.paragraphs.flatMap((one) => [
        viewSentences(one, tools),
        ...untoldRemarks(one, all, views),
      ]);
      return { title: titleOf(section, cited, at), cited, paragraphs: paragraphs.filter(Boolean) };
    })
    .filter(({ paragraphs }) => paragraphs.length > 0);
  const inBody = citedBy(body, views);
  const onlyAbove = citedBy(summary, views).filter((view) => !inBody.includes(view));
  const answer = viewSentences(summary, tools);
  const told = citedBy(all, views);
  return {
    answer,
    later: untoldRemarks(summary, all, onlyAbove),
    plain: answer ? [answer] : [],
    /** The claims of the summary, and of the whole text. */
    cited: citedBy(summary, views),
    told,
    sections,
    firmness: viewFirmness(
      [{ title: say("title.answer"), cited: onlyAbove }, ...sections].filter(({ cited }) => cited.length > 0),
      tools,
    ),
    choice: options && viewChoice(options, told, gaps, tools),
    warnings: written && !written.meaning_checked ? [say("written.unjudged")] : [],
  };
}
