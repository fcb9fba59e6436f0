import { extname } from "node:path";
import { withoutCodeFence } from "../documents/code-fence.js";
import { MEGABYTE, readTextFile } from "../documents/read-text.js";
import { parseRecords } from "../documents/records.js";
import { ResearchError } from "../errors.js";
import { checkClaim, type GivenClaim } from "./given.js";

const MAX_FILE_BYTES = 10 * MEGABYTE;
const HEADER_LINES = 20;
const JSON_START = /^(?:\s|(?:\/\/|#).*\n)*(?:\{|\[\s*(?:\{|"|$))/;
const HEADER = /(?:^|[,;|\t])\s*"?claim"?\s*(?:[,;|\t]|$)/i;
const COLUMN_NAME = /^\w+$/;
const LIST_MARKER = /^(?:[-*+•]\s+|・|\d{1,4}[.)]\s+)/;
const TABLE_EXTENSIONS = [".csv", ".tsv"];

/** A spreadsheet quotes a cell that holds a comma, and pads a row to the sheet's width. */
function soleCell(line: string): string {
  const cell = line.replace(/(?<![,;\t])[,;\t]+$/, "");
  return /^"(?:[^"]|"")*"$/.test(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell;
}

/** A bare comma, as against one in "1,200" or before a space, parts two cells. */
const hasCells = (line: string) => /\t|[,;](?!\s|\d{3}\b)/.test(line.replace(/"[^"]*"/g, "x"));

/** "They assess, claim, and pay." names no columns. */
const isSentence = (line: string) => /[.!?。]$/.test(line) && !hasCells(line);

function recordsOf(text: string, path: string) {
  const lines = text.split("\n").map((line) => line.trim());
  const filled = lines.filter((line) => soleCell(line) !== "");
  const header = filled.slice(0, HEADER_LINES).find((line) => HEADER.test(line) && !isSentence(line));
  // Under a header of one column, a comma is part of the claim.
  const oneColumn = header !== undefined && soleCell(header).toLowerCase() === "claim";
  const isTable = header
    ? !oneColumn
    : TABLE_EXTENSIONS.includes(extname(path).toLowerCase()) &&
      (COLUMN_NAME.test(soleCell(filled[0] ?? "")) || filled.some((line) => hasCells(soleCell(line))));
  const quotedBreak = oneColumn && filled.some((line) => line.startsWith('"') && line.split('"').length % 2 === 0);
  if (JSON_START.test(text) || isTable || quotedBreak) return parseRecords(text, path, ["claim"]);
  const first = oneColumn ? lines.indexOf(header) + 1 : 0;
  return lines.flatMap((line, index) => {
    const claim = soleCell(line);
    const skipped = index < first || line === header || claim === "" || /^(?:#+|\/\/)(?:\s|$)/.test(claim);
    return skipped ? [] : [{ line: index + 1, value: { claim: claim.replace(LIST_MARKER, "") } }];
  });
}

/** JSON Lines, a table with a `claim` column, or one claim a line, told apart by content. */
export async function readClaimFile(path: string): Promise<GivenClaim[]> {
  const text = withoutCodeFence(await readTextFile(path, MAX_FILE_BYTES));
  const claims = recordsOf(text, path).map(({ line, value }) => checkClaim(value, `${path}, line ${line}`));
  if (claims.length > 0) return claims;
  throw new ResearchError("input-invalid", `${path} holds no claim.`, {
    hint: 'Write one claim a line, a CSV with a "claim" column, or JSON Lines such as {"id": "1", "claim": "…"}.',
  });
}
