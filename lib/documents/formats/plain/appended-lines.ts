import { createHash } from "node:crypto";
import { open } from "node:fs/promises";
import { attempt } from "../../../platform/errors.js";
import { isPlainUtf8 } from "../../../platform/files/decode.js";
import { MEGABYTE } from "../../../platform/files/read-text.js";
import { restsOnColumn } from "../../metadata/date-column.js";
import { writtenDate } from "../../metadata/fields.js";
import { filledLines, parseLine } from "../../reading/json-lines.js";
import { recordDocument } from "./text.js";

const BLOCK_BYTES = 2 * MEGABYTE;
const [LF, CR] = [10, 13];

interface Appended {
  /** Of the whole file. */
  sha256: string;
  added: Buffer;
  /** The new lines after as many blank ones as there were before, so that each is read under its own number. */
  readable: Buffer;
}

/** A CR ends a line too, unless an LF follows and does. */
function lineEndsIn(bytes: Buffer): number {
  let ends = 0;
  for (let at = bytes.indexOf(LF); at >= 0; at = bytes.indexOf(LF, at + 1)) ends++;
  for (let at = bytes.indexOf(CR); at >= 0; at = bytes.indexOf(CR, at + 1)) ends += Number(bytes[at + 1] !== LF);
  return ends;
}

const startsWithObject = (bytes: Buffer) => /^\s*\{/.test(bytes.toString("utf8", 0, 1000));

/** A date such as 03/04/2025 is read by the others in its file, and one such as 15/04/2025 decides how they are. */
const hasDateOfColumn = (lines: Buffer) =>
  filledLines(lines.toString().replaceAll("\r", "\n")).some(({ content }) => {
    const fields = attempt(() => parseLine(content, "")) ?? {};
    return restsOnColumn(writtenDate(recordDocument({ path: "", location: "" }, 0, "", fields)) ?? "");
  });

/** Goes once through the old bytes, in blocks of whole lines. */
async function scan(path: string, oldBytes: number) {
  const file = await open(path);
  try {
    const hash = createHash("sha256");
    let block = Buffer.allocUnsafe(BLOCK_BYTES);
    let [at, lineEnds, endsLine] = [0, 0, false];
    while (at < oldBytes) {
      const wanted = Math.min(block.length, oldBytes - at);
      if ((await file.read(block, 0, wanted, at)).bytesRead < wanted) return undefined;
      const lines = block.subarray(0, at + wanted === oldBytes ? wanted : block.lastIndexOf(LF) + 1);
      if (lines.length === 0) block = Buffer.allocUnsafe(2 * block.length);
      else if (!isPlainUtf8(lines) || (at === 0 && !startsWithObject(lines))) return undefined;
      hash.update(lines);
      lineEnds += lineEndsIn(lines);
      endsLine = lines.at(-1) === LF;
      if (lines.at(-1) === CR) return undefined;
      at += lines.length;
    }
    const added = Buffer.concat(await file.createReadStream({ start: oldBytes, autoClose: false }).toArray());
    return { hash, lineEnds, endsLine, added };
  } finally {
    await file.close();
  }
}

/**
 * The lines that were added at the end of a JSON Lines file, if every byte before them is as it was, and if they are
 * read alone as they would be in the whole.
 */
export async function appendedLines(
  path: string,
  was: { bytes: number; sha256: string },
): Promise<Appended | undefined> {
  const scanned = await scan(path, was.bytes);
  if (!scanned || scanned.hash.copy().digest("hex") !== was.sha256) return undefined;
  const { hash, lineEnds, endsLine, added } = scanned;
  const startsLine = endsLine || added[0] === LF || added[0] === CR;
  if (!startsLine || !isPlainUtf8(added) || !startsWithObject(added) || hasDateOfColumn(added)) return undefined;
  return {
    sha256: hash.update(added).digest("hex"),
    added,
    readable: Buffer.concat([Buffer.alloc(lineEnds, LF), added]),
  };
}
