import type { SourceRow } from "../../../../schemas/evidence.js";
import { groupBy, unique } from "../../../platform/lists.js";
import type { Say } from "../../../platform/templates/wording.js";
import { linkTarget } from "../../../text/markdown.js";
import type { Token } from "../../reports/html/parse-markdown.js";
import type { Quoted, References } from "../../reports/html/references.js";
import { outletOf } from "../../reports/quote-view.js";
import { daysInWords } from "./dates.js";
import type { Finding } from "./findings.js";
import { type Span, textOf } from "./handout.js";
import { HOLE, phrasePattern } from "./known-phrases.js";
import { type SourceNames, withoutFileNames } from "./readable-names.js";
import { numberSpans, type ReferenceList } from "./reference-list.js";

export interface CitingTools {
  say: Say;
  references: References;
  list: ReferenceList;
  names: SourceNames;
  /** By the anchor that the report gives each, such as `#c1`. */
  findings: ReadonlyMap<string, Finding>;
  sourceOf(item: Quoted): SourceRow;
}

/** `cite` gives sources, `weigh` adds how firm they are unless the line says so, and `name` speaks of the finding itself. */
export type Citing = "cite" | "weigh" | "name";

type Piece = Span & { href?: string; findings?: Finding[] };

/** A line's text and links. Citations that stand side by side are one piece. */
function piecesOf(children: readonly Token[], { findings }: CitingTools): Piece[] {
  const pieces: Piece[] = [];
  const look = { bold: false, italic: false, href: "" };
  for (const token of children) {
    if (token.tag === "strong") look.bold = token.nesting > 0;
    else if (token.tag === "em") look.italic = token.nesting > 0;
    else if (token.tag === "a") look.href = String(token.attrGet("href") ?? "");
    else if (token.tag === "br") pieces.push({ text: " " });
    else if (token.content) {
      const finding = findings.get(look.href);
      if (finding && pieces.at(-2)?.findings && /^[\s,、，]+$/.test(pieces.at(-1)?.text ?? "")) pieces.pop();
      const group = finding && pieces.at(-1)?.findings;
      if (group) group.push(finding);
      else pieces.push({ text: token.content, ...look, ...(finding && { findings: [finding] }) });
    }
  }
  return pieces;
}

const bracketed = (groups: readonly Span[][]): Span[] =>
  groups.length === 0
    ? []
    : [...groups.flatMap((group, at) => [{ text: at === 0 ? "\u00A0[" : "; " }, ...group]), { text: "]" }].map(
        (span) => ({
          ...span,
          text: span.text === "; " ? span.text : span.text.replaceAll(" ", "\u00A0"),
          aside: true,
        }),
      );

/** Turns the report's links to claims and to stored copies into the numbers of references. */
export function citationReader(tools: CitingTools) {
  const { say, references, list, names, sourceOf } = tools;
  const cited = new Set<Finding>();
  /** The findings that a line has spoken of, each with the letter that it goes by. */
  const named = new Map<Finding, string>();
  const told = new Map(
    Object.entries({ confirmed: "count", likely: "count", stated: "credit", disputed: "answers" }).map(
      ([firmness, field]) => [firmness, phrasePattern(say, `strength.${firmness}`, field)],
    ),
  );
  const bearings = ["for", "against"].map((side) => say(`bearing.${side}`, { cite: HOLE }).split(HOLE));
  const numbersOf = (items: readonly Quoted[]) => items.map((item) => list.cite(sourceOf(item), item.locator));

  function sourcesOf(findings: readonly Finding[], needsWeight: (finding: Finding) => boolean): Span[] {
    const wordOf = (finding: Finding) =>
      finding.claim.result === "wrong" ? "denied" : needsWeight(finding) ? finding.firmness : "";
    const grounded = findings.filter(({ grounds }) => grounds.length > 0);
    return bracketed(
      [...groupBy(grounded, wordOf)].map(([word, own]) => {
        const numbers = unique(numbersOf(own.flatMap(({ grounds }) => grounds)));
        const weight = word && say(`handout.firm.${word}`, { count: numbers.length });
        return [...numberSpans(numbers), ...(weight ? [{ text: `\u00A0· ${weight}` }] : [])];
      }),
    );
  }

  const nameOf = (finding: Finding, at: number): Span => {
    const letter =
      named.get(finding) ?? String.fromCharCode(65 + (named.size % 26)) + (Math.floor(named.size / 26) || "");
    named.set(finding, letter);
    const text = say("handout.finding", { letter });
    return { text: at > 0 ? say("comma") + text : text, target: finding.anchor };
  };

  function spansOf(children: readonly Token[], citing: Citing): Span[] {
    const pieces = piecesOf(children, tools);
    /** What the line says between the citation before and the one at `at` may give the firmness already. */
    const needsWeight = (at: number) => {
      const since = pieces.slice(pieces.slice(0, at).findLastIndex(({ findings }) => findings) + 1, at);
      const hasCredit = since.some(({ href = "" }) => references.sourceAt(href, []));
      return ({ firmness }: Finding) =>
        citing === "weigh" && !(told.get(firmness)?.test(textOf(since)) && (firmness !== "stated" || hasCredit));
    };
    const isNamed = (at: number) =>
      citing === "name" ||
      bearings.some(
        ([before = "", after = ""]) =>
          before + after !== "" &&
          (pieces[at - 1]?.text ?? "").endsWith(before) &&
          (pieces[at + 1]?.text ?? "").startsWith(after),
      );
    const spans: Span[] = [];
    /** How much of a piece the credit before it has printed. */
    let taken = 0;
    const append = (marks: Span[]) => {
      const last = spans.at(-1);
      if (last) last.text = last.text.trimEnd();
      spans.push(...marks);
    };
    for (const [at, { href = "", findings, ...span }] of pieces.entries()) {
      span.text = span.text.slice(taken);
      taken = 0;
      const source = references.sourceAt(href, [span.text]);
      for (const finding of findings ?? []) cited.add(finding);
      if (findings && isNamed(at)) spans.push(...findings.map(nameOf));
      else if (findings) append(sourcesOf(findings, needsWeight(at)));
      else if (source) {
        const isOutlet = span.text === outletOf(source).trim();
        spans.push({ ...span, text: isOutlet ? names.outlet(source) : withoutFileNames(span.text) });

        // A credit ends at its bracket, or else at its date.
        const [rest = ""] = pieces[at + 1]?.text.match(/^[^()（）]*[)）]|^[,、，] ?[\d-]{10}/) ?? [];
        taken = rest.length;
        spans.push({ ...span, text: withoutFileNames(daysInWords(rest, say)) });
        const later = pieces.flatMap((piece, place) => (place > at && !isNamed(place) && piece.findings) || []);
        const isCitedLater = later.some(({ grounds }) => grounds.some((item) => sourceOf(item) === source));
        if (isCitedLater && !/[)）]$/.test(rest)) continue;
        const quote = references.quoteIn(pieces[at - 1]?.text ?? "", source, undefined);
        append(bracketed([numberSpans([list.cite(source, quote?.item.locator)])]));
      } else {
        const url = linkTarget(href);
        spans.push({ ...span, ...(url && { url }) });
      }
    }
    return spans.filter(({ text }) => text !== "");
  }

  return { spansOf, cited, named, cite: (items: readonly Quoted[]) => bracketed([numberSpans(numbersOf(items))]) };
}

export type CitationReader = ReturnType<typeof citationReader>;
