import type { ReportBlock, ReportSection } from "../../../schemas/api/report.js";
import type { VerifiedClaim } from "../../../schemas/claims.js";
import { topBlocks } from "../exports/handout/read-blocks.js";
import type { Picture } from "../pictures/picture.js";
import { type Token, wordsIn } from "../reports/html/parse-markdown.js";
import { claimsIn, readSpans } from "./read-spans.js";
import { readSources, readTable, type TableCiter } from "./read-table.js";

/** `card` is the claim that the heading above names. An item that cites no claim is about its parent's. */
function readLines(tokens: readonly Token[], card: VerifiedClaim[], citer: TableCiter): ReportBlock[] {
  const type = tokens[0]?.type;
  const above: VerifiedClaim[][] = [card];
  let level = 0;
  return tokens.flatMap((token): ReportBlock | [] => {
    if (token.tag === "ul" || token.tag === "ol") level += token.nesting;
    if (!token.content) return [];
    const own = claimsIn(token, citer);
    above[level] = own.length > 0 ? own : (above[level - 1] ?? card);
    const spans = readSpans(token, above[level] ?? card, citer);
    if (level > 0) return { kind: "item", depth: level - 1, spans };
    return { kind: type === "heading_open" ? "heading" : type === "blockquote_open" ? "notice" : "paragraph", spans };
  });
}

/** Reads a report's sections in their order. Each picture follows the first block that cites one of its claims. */
export function sectionReader(citer: TableCiter, pictures: readonly Picture[]) {
  const waiting = new Set(pictures);
  let tables = 0;

  function picturesAfter(tokens: readonly Token[]): ReportBlock[] {
    const cited = tokens.flatMap((token) => claimsIn(token, citer).map(({ label }) => label));
    const due = [...waiting].filter(({ labels }) => labels.some((label) => cited.includes(label)));
    for (const picture of due) waiting.delete(picture);
    return due.map(({ labels: _labels, ...picture }) => ({ kind: "picture", ...picture }));
  }

  function tableOf(tokens: readonly Token[], kind: ReportSection["kind"]): ReportBlock {
    const rows = (kind === "sources" ? readSources : readTable)(tokens, citer);
    return { kind: "table", number: ++tables, formats: kind === "cells" ? ["xlsx", "csv"] : ["csv"], ...rows };
  }

  return (tokens: readonly Token[], kind?: ReportSection["kind"]): ReportBlock[] => {
    let card: VerifiedClaim[] = [];
    return topBlocks(tokens).flatMap((own) => {
      const type = own[0]?.type;
      if (type === "heading_open") card = [citer.references.claimAt(`#${wordsIn(own).toLowerCase()}`) ?? []].flat();
      const blocks = type === "table_open" ? [tableOf(own, kind)] : readLines(own, card, citer);
      return [...blocks, ...picturesAfter(own)];
    });
  };
}
