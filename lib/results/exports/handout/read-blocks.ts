import type { Picture } from "../../pictures/picture.js";
import { type Token, wordsIn } from "../../reports/html/parse-markdown.js";
import type { CitationReader, Citing } from "./citations.js";
import type { Block, Span } from "./handout.js";
import { layTable } from "./lay-table.js";

export interface BlockTools {
  citations: CitationReader;
  /** Those not yet shown. */
  pictures: Set<Picture>;
  /** What to say instead of a line that speaks of the folder or the tool. An empty text drops the line. */
  reword(line: string): string | undefined;
  /** Rewords a line's spans, and a table's first column. */
  plain(spans: Span[], isSubtitle: boolean): Span[];
  rowName(spans: Span[]): Span[];
}

/** Each top-level block, from the token that opens it to the one that closes it. */
export function topBlocks(tokens: readonly Token[]): Token[][] {
  const blocks: Token[][] = [];
  for (const token of tokens) {
    if (token.level === 0 && token.nesting >= 0) blocks.push([]);
    blocks.at(-1)?.push(token);
  }
  return blocks;
}

function readTable(tokens: readonly Token[], citing: Citing, { citations, plain, rowName }: BlockTools): Block[] {
  const lines: Token[][] = [];
  for (const token of tokens) {
    if (token.type === "tr_open") lines.push([]);
    if (token.type === "inline") lines.at(-1)?.push(token);
  }
  const [head = [], ...rows] = lines.map((cells) =>
    cells.map((cell) => citations.spansOf(cell.children ?? [], citing)),
  );
  return layTable(
    head,
    rows.map(([name = [], ...cells]) => ({ cells: [rowName(name), ...cells].map((spans) => plain(spans, false)) })),
  );
}

function readLines(tokens: readonly Token[], look: "body" | "subtitle", citing: Citing, tools: BlockTools): Block[] {
  const type = tokens[0]?.type;
  let depth = -1;
  return tokens.flatMap((token, at): Block | [] => {
    if (token.tag === "ul" || token.tag === "ol") depth += token.nesting;
    if (token.type !== "inline" && !token.content) return [];
    const instead = tools.reword(wordsIn([token]));
    if (instead === "") return [];
    const own = () => (token.children ? tools.citations.spansOf(token.children, citing) : [{ text: token.content }]);
    const spans = instead ? [{ text: instead }] : tools.plain(own(), look === "subtitle");
    if (type === "heading_open") return { kind: "heading", level: 2, spans };
    if (depth >= 0) return { kind: "item", depth, spans, hasItems: tokens[at + 2]?.type === "bullet_list_open" };
    return { kind: "paragraph", look: type === "blockquote_open" ? "notice" : spans[0]?.bold ? "body" : look, spans };
  });
}

/** The blocks under one heading of the report, with each picture after the first that cites one of its claims. */
export function readBlocks(tokens: readonly Token[], look: "body" | "subtitle", citing: Citing, tools: BlockTools) {
  return topBlocks(tokens).flatMap((own): Block[] => {
    const blocks = own[0]?.type === "table_open" ? readTable(own, citing, tools) : readLines(own, look, citing, tools);
    const cited = new Set([...tools.citations.cited].map(({ claim }) => claim.label));
    const due = [...tools.pictures].filter(({ labels }) => labels.some((label) => cited.has(label)));
    for (const picture of due) tools.pictures.delete(picture);
    return [...blocks, ...due.map((picture): Block => ({ kind: "picture", picture }))];
  });
}
