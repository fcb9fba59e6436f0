import type { Edit, Span } from "./blocks.js";
import { type Budget, CHARACTERS_A_STEP } from "./budget.js";
import type { HtmlElement } from "./marks.js";

const UNSEEN_ELEMENTS = /^(?:del|s|strike|script|style|template)$/;
const MAY_HIDE = /\b(?:hidden|style)\b/i;
const LINK = /<a\s(?:[^<>]{0,200}\s)?href=["'](https?:[^"'<>\s]+)["'][^<>]{0,500}>([^<>]*)<\/a>/gi;
const COLUMN_SPAN = /colspan\s*=\s*["']?(\d{1,4})/gi;
const STEPS = { call: 300, character: 2 };

async function htmlText(html: string, { spend }: Budget): Promise<string> {
  spend(STEPS.call + html.length * STEPS.character);
  return (await import("../html/fragment-text.js")).fragmentText(html);
}

/** The HTML reader judges each set of attributes, so that the same ones hide text in both formats. */
export async function unseenElements(elements: readonly HtmlElement[], budget: Budget): Promise<Span[]> {
  const hides = new Map<string, boolean>();
  for (const { attributes } of elements) {
    if (MAY_HIDE.test(attributes) && !hides.has(attributes))
      hides.set(attributes, (await htmlText(`<span${attributes}>text</span>`, budget)) === "");
  }
  // A table's own parts are left to that reader, which keeps the other cells in their columns.
  const isHidden = ({ name, attributes }: HtmlElement) => hides.get(attributes) && !/^t[dhr]$/.test(name);
  return elements.filter((element) => UNSEEN_ELEMENTS.test(element.name) || isHidden(element));
}

/** Any row may be the header that all others repeat, or set the width of the grid. */
function gridSteps(table: string): number {
  const rows = table.split(/<tr\b/i);
  const stepsOf = (row: string) =>
    [...row.matchAll(COLUMN_SPAN)].reduce((sum, [, span]) => sum + Number(span), row.length / CHARACTERS_A_STEP);
  return rows.length * rows.reduce((most, row) => Math.max(most, stepsOf(row)), 0);
}

/** The outermost tables, as rows with their headers. Links stay, as they do in the rest of the text. */
export async function htmlTables(source: string, elements: readonly HtmlElement[], budget: Budget): Promise<Edit[]> {
  const tables: Edit[] = [];
  for (const { name, start, end } of elements.toSorted((a, b) => a.start - b.start)) {
    if (name !== "table" || start < (tables.at(-1)?.end ?? 0)) continue;
    const html = source.slice(start, end).replace(LINK, "[$2]($1)");
    budget.spend(gridSteps(html));
    tables.push({ start, end, text: await htmlText(html, budget) });
  }
  return tables;
}
