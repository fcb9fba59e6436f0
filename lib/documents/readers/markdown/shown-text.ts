import { rankBy } from "../../../lists.js";
import { type Block, blocksOf, edited, type Span } from "./blocks.js";
import { type Budget, budgetFor } from "./budget.js";
import { closeGaps, GAP } from "./close-gaps.js";
import { findMarked, type HtmlElement } from "./marks.js";
import { pipeTableText } from "./pipe-table.js";

const UNSEEN_ELEMENTS = /^(?:del|s|strike|script|style|template)$/;
const MAY_HIDE = /\b(?:hidden|style)\b/i;
/** A definition that leads nowhere, as in `[//]: # (a note)`. */
const COMMENT_DEFINITION = /\]:\s*(?:#|<>)(?:\s|$)/;
const TASK_BOX = /^([ \t>]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+){1,9})\[([ xX])\](?=\s|$)/;
const LINK = /<a\s(?:[^<>]{0,200}\s)?href=["'](https?:[^"'<>\s]+)["'][^<>]*>([^<>]*)<\/a>/gi;
const HTML_STEPS = { call: 300, character: 3 };

async function htmlText(html: string, { spend }: Budget): Promise<string> {
  spend(HTML_STEPS.call + html.length * HTML_STEPS.character);
  return (await import("../html/fragment-text.js")).fragmentText(html);
}

/** The HTML reader judges each set of attributes, so that the same ones hide text in both formats. */
async function hiddenElements(elements: readonly HtmlElement[], budget: Budget): Promise<Span[]> {
  const hides = new Map<string, boolean>();
  for (const { attributes } of elements) {
    if (MAY_HIDE.test(attributes) && !hides.has(attributes))
      hides.set(attributes, (await htmlText(`<span${attributes}>text</span>`, budget)) === "");
  }
  // A table's own parts are left to that reader, which keeps the other cells in their columns.
  const isHidden = ({ name, attributes }: HtmlElement) => hides.get(attributes) && !/^t[dhr]$/.test(name);
  return elements.filter((element) => UNSEEN_ELEMENTS.test(element.name) || isHidden(element));
}

/** Blank lines are added where the text around has none, since rows are paragraphs. */
function asParagraphs(source: string, { start, end }: Span, text: string): Span & { text: string } {
  const before = source.slice(Math.max(0, start - 2), start).match(/\n*$/)?.[0].length ?? 0;
  const after = source.slice(end, end + 2).match(/^\n*/)?.[0].length ?? 0;
  return { start, end, text: "\n".repeat(2 - before) + text + "\n".repeat(2 - after) };
}

function rewritten(source: string, block: Block, budget: Budget): (Span & { text: string })[] {
  const text = source.slice(block.start, block.end);
  if (block.kind === "table") return [asParagraphs(source, block, pipeTableText(text, budget))];
  const [found, marks, tick] = (block.kind === "text" && TASK_BOX.exec(text)) || [];
  return found
    ? [{ start: block.start, end: block.start + found.length, text: marks + (tick === " " ? "☐" : "☒") }]
    : [];
}

async function htmlTables(source: string, elements: readonly HtmlElement[], budget: Budget) {
  const tables: (Span & { text: string })[] = [];
  for (const table of rankBy(
    elements.filter(({ name }) => name === "table"),
    ({ start }) => -start,
  )) {
    if (table.start < (tables.at(-1)?.end ?? 0)) continue;
    const html = source.slice(table.start, table.end).replace(LINK, "[$2]($1)");
    tables.push(asParagraphs(source, table, await htmlText(html, budget)));
  }
  return tables;
}

/** Markdown without what a renderer hides or strikes, and with its tables as rows. All else stays as it was typed. */
export async function shownText(
  source: string,
  file: { path: string; notify(message: string): void },
): Promise<string> {
  const budget = budgetFor(file.path);
  const parse = (text: string) => {
    const blocks = blocksOf(text, budget);
    return { text, blocks, ...findMarked(text, blocks, budget) };
  };
  const written = parse(source);
  if (written.hasOpenComment) file.notify("A comment is never closed, so all that follows its <!-- is left out.");
  const notes = written.blocks.filter(
    ({ kind, start, end }) => kind === "definition" && COMMENT_DEFINITION.test(source.slice(start, end)),
  );
  const cuts = [...written.unseen, ...notes, ...(await hiddenElements(written.elements, budget))];
  const gaps = cuts.map(({ start, end }) => ({ start, end, text: GAP }));
  const { text, blocks, elements } = gaps.length > 0 ? parse(closeGaps(edited(source, gaps))) : written;
  const tables = await htmlTables(text, elements, budget);
  return edited(text, [...tables, ...blocks.flatMap((block) => rewritten(text, block, budget))]);
}
