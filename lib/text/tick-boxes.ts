const BOX = /[☐☑☒]/;
/** In plain text a box is typed with brackets. Only at the start of a line is it sure that the label follows. */
const TYPED_OPTION = /^[ \t*-]{0,8}\[ \] (?:(?!\[[xX]\]).)*/gm;
const blank = (text: string) => " ".repeat(text.length);

/** Options in a row: each label follows its box, unless the row ends in a box. */
function withoutUntickedOptions(line: string): string {
  if (!/[☑☒]/.test(line) && /^[^\p{L}\p{N}]*☐|☐[\s.]*$/u.test(line)) return blank(line);
  if (!/[☐☑☒][\s.]*$/.test(line)) return line.replace(/☐[^☐☑☒]*/g, blank);
  return line.replace(/[^☐☑☒:：]*☐/g, blank);
}

/** In a table's row a box is its cell's value. With one other cell, that is the box's label. */
function withoutUntickedCells(line: string): string {
  const cells = line.split("; ");
  if (cells.length === 2 && !/[☑☒]/.test(line)) return blank(line);
  const kept = cells.map((cell, at) =>
    /^(?:[^☐☑☒]*: )?☐$/.test(cell) || (cells[at - 1] === "☐" && !BOX.test(cell)) ? blank(cell) : cell,
  );
  return kept.map((cell) => (BOX.test(cell) ? withoutUntickedOptions(cell) : cell)).join("; ");
}

/** A text with its unticked options blanked, since a form does not say those. Offsets stay as they are. */
export function withoutUnticked(written: string): string {
  const text = written.replace(TYPED_OPTION, blank);
  if (!text.includes("☐")) return text;
  const lines = text.split("\n").map((line) => {
    if (!line.includes("☐")) return line;
    return /(?:^|: |; )☐(?:; |$)/.test(line) ? withoutUntickedCells(line) : withoutUntickedOptions(line);
  });
  return lines.join("\n");
}
