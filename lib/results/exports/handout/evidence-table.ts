import type { Evidence } from "../../../../schemas/evidence.js";
import { rowsApart } from "../../../engines/cells/tables/row-fields.js";
import { printable, shortened } from "../../../platform/printable.js";
import type { Say } from "../../../platform/templates/wording.js";
import { oneLine } from "../../../text/terms.js";
import type { CitationReader } from "./citations.js";
import type { Finding } from "./findings.js";
import type { Block, Span } from "./handout.js";
import { layTable } from "./lay-table.js";

const QUOTE_CHARACTERS = 420;

const plain = (text: string) => oneLine(printable(rowsApart(text)));

/** The best quote on each side. */
function quotesOf({ pro, con, grounds }: Finding): { side: string; item: Evidence }[] {
  const sides = Object.entries({ for: pro, against: con }).flatMap(([side, [item]]) => (item ? { side, item } : []));
  return sides.length > 0 ? sides : grounds.map((item) => ({ side: "uncounted", item }));
}

function cellsOf(finding: Finding, citations: CitationReader, say: Say): Span[][] {
  const { claim, firmness, isDenied, grounds } = finding;
  const statement = plain(claim.statement);
  const answer = claim.answer && !statement.includes(claim.answer) ? say("space") + plain(claim.answer) : "";
  const quotes = quotesOf(finding).flatMap(({ side, item }): Span[] => {
    const quote = plain(item.quote);
    if (quote === statement) return [];
    const text = say(`handout.quote.${side}`, { quote: shortened(quote, QUOTE_CHARACTERS) });
    return [{ text: `\n${text}`, aside: true }, ...citations.cite([item])];
  });
  const weight = say(`handout.firm.${firmness}`, { count: 1 });
  const result = claim.result ? say(`verify.result.${claim.result}`) : isDenied && say("handout.not_so");
  const verdict = result
    ? say("handout.weighed", { result, weight })
    : weight.replace(/^./u, (first) => first.toUpperCase());
  const [opening, ...numbers] = citations.cite(grounds);
  return [
    [{ text: statement }, { text: answer, bold: true }, ...quotes],
    [{ text: verdict }, ...(grounds.length > 0 && opening ? [{ ...opening, text: " [" }, ...numbers] : [])],
  ];
}

/** The findings that are spoken of by a letter, and those whose best quote is not in `said`, the document so far. */
export function evidenceTable(
  findings: readonly Finding[],
  said: string,
  citations: CitationReader,
  say: Say,
): Block[] {
  const { named, cited } = citations;
  const isShown = ({ claim, grounds: [best] }: Finding) => {
    const [statement, quote] = [plain(claim.statement), plain(best?.quote ?? "")];
    // A statement in its source's own words stands for the quote.
    const within = (text: string, sentence: string) => text.includes(sentence.slice(1).replace(/[.。]$/, ""));
    return within(said, quote) || (within(said, statement) && within(quote, statement));
  };
  const others = findings.filter((finding) => !named.has(finding) && !(cited.has(finding) && isShown(finding)));
  const lettered = (text: string): Span[][] => (named.size > 0 ? [[{ text, bold: true }]] : []);
  const rows = [...named.keys(), ...others].map((finding) => ({
    ...(named.has(finding) && { anchor: finding.anchor }),
    cells: [...lettered(named.get(finding) ?? ""), ...cellsOf(finding, citations, say)],
  }));
  const head = ["finding", "firmness"].map((column) => [{ text: say(`handout.head.${column}`) }]);
  return rows.length > 0 ? layTable([...lettered(""), ...head], rows) : [];
}
