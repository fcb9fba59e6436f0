import type { SourceRow } from "../../../../schemas/evidence.js";
import type { Say } from "../../../platform/templates/wording.js";
import { byClaim } from "../../../rules/claims/by-claim.js";
import { picturesOf } from "../../pictures/pictures.js";
import { parseMarkdown, splitAt } from "../../reports/html/parse-markdown.js";
import { referencesOf } from "../../reports/html/references.js";
import { viewReview } from "../../reports/review-view.js";
import type { Original } from "../../review/open-original.js";
import { type Citing, citationReader } from "./citations.js";
import { evidenceTable } from "./evidence-table.js";
import { findingOf } from "./findings.js";
import { type Block, type Handout, textOf } from "./handout.js";
import { methodBlocks, reviewBlocks } from "./method.js";
import { plainSpans, rewording, rowNames, titleOf } from "./plain-words.js";
import { type BlockTools, readBlocks } from "./read-blocks.js";
import { sourceNames } from "./readable-names.js";
import { ReferenceList } from "./reference-list.js";
import { withoutRepeats } from "./without-repeats.js";

/** The sections that the method, the references and the table of evidence stand in for. */
const REPLACED = ["method", "claims", "sources", "not_read"];
const REPLACED_IN_VERIFY = ["table", "left_out", "unread"];
/** These speak of claims, where the others cite them. */
const NAMING = ["timeline", "gaps"];

const section = (title: string, blocks: Block[]): Block[] =>
  blocks.length > 0 ? [{ kind: "heading", level: 1, spans: [{ text: title }] }, ...blocks] : [];

const wordsOf = (blocks: readonly Block[]) =>
  blocks
    .flatMap((block) =>
      block.kind === "table" ? block.rows.flatMap(({ cells }) => cells) : "spans" in block ? [block.spans] : [],
    )
    .map(textOf)
    .join("\n");

/** The run's own report, so that the two cannot disagree, with numbered references and without what needs the folder. */
export async function buildHandout(
  { run, header, language, sourceOf: stored }: Pick<Original, "run" | "header" | "language" | "sourceOf">,
  say: Say,
): Promise<Handout> {
  const pack = run["audit_pack.json"];
  const record = {
    claims: run["verified_claims.jsonl"],
    evidence: run["evidence.jsonl"],
    sources: run["sources.jsonl"],
  };
  const byId = new Map(record.sources.map((source) => [source.source_id, source]));
  // The audit has found every source that the run names.
  const sourceOf = ({ source_id }: { source_id: string }) => byId.get(source_id) as SourceRow;
  const names = sourceNames(({ source_id }) => stored(source_id).text);
  const evidenceOf = byClaim(record.evidence);
  const findings = new Map(
    record.claims.map((claim) => [`#${claim.label.toLowerCase()}`, findingOf(claim, evidenceOf(claim.claim_id))]),
  );
  const list = new ReferenceList(names, say);
  const citations = citationReader({ say, references: referencesOf(record), list, names, findings, sourceOf });
  const review = pack.review && (await viewReview(pack.review, record, language));
  const tools: BlockTools = {
    citations,
    pictures: new Set(
      picturesOf(
        {
          ...record,
          gaps: pack.gaps,
          conclusion: pack.conclusion,
          sources: record.sources.map((source) => ({ ...source, title: names.title(source) })),
        },
        say,
      ),
    ),
    reword: rewording(run, header, review?.lead, say),
    plain: plainSpans(run, names, say),
    rowName: rowNames(run, header, names),
  };

  const { lead, parts } = splitAt(parseMarkdown(run.report), "h2");
  // A written section may have any title, but it comes before the report's own.
  const partOf = (title: string) => parts.findLast((part) => part.title === title);
  const partsOf = (keys: readonly string[]) => keys.map((key) => partOf(say(`title.${key}`)));
  const replaced = [
    ...partsOf(REPLACED),
    ...partsOf(pack.verify ? REPLACED_IN_VERIFY : []),
    review && partOf(review.title),
    // Each citation says how firm it is.
    partOf(say("written.title.firmness")),
  ];
  const citingOf = (part: (typeof parts)[number]): Citing =>
    partsOf(NAMING).includes(part) ? "name" : pack.table ? "cite" : "weigh";
  const opening = splitAt(lead, "h1");
  const body = withoutRepeats([
    ...readBlocks([...opening.lead, ...opening.parts.flatMap(({ tokens }) => tokens)], "subtitle", "weigh", tools),
    ...parts
      .filter((part) => !replaced.includes(part))
      .flatMap((part) => section(part.title, readBlocks(part.tokens, "body", citingOf(part), tools))),
  ]);
  const shown = [...findings.values()].filter((finding) => pack.verify || citations.cited.has(finding));
  const said = wordsOf(body);
  const evidence = evidenceTable(shown, said, citations, say);
  const account = {
    tokens: partOf(say("title.method"))?.tokens ?? [],
    cited: list.size,
    isAgreed: shown.some(({ firmness }) => firmness === "confirmed" || firmness === "likely"),
  };

  return {
    title: titleOf(opening.parts[0]?.title ?? pack.goal, run, header, say),
    language,
    eastAsian: language === "ja" || (language !== "zh" && /[\p{sc=Hiragana}\p{sc=Katakana}]/u.test(said)) ? "ja" : "zh",
    madeAt: new Date(pack.created_at),
    blocks: [
      ...body,
      ...section(
        review?.title ?? "",
        reviewBlocks(run, (source_id) => names.title(sourceOf({ source_id })), say),
      ),
      ...section(say("title.method"), methodBlocks(run, header, account, say)),
      ...section(say("handout.references"), list.blocks()),
      ...section(say("handout.evidence"), evidence),
    ],
  };
}
