import words from "./data/config-words.json" with { type: "json" };
import { refused } from "./refusals.js";

const LONGEST_LINE = 400;
const PLAIN = /^[A-Za-z0-9 _.:/,@+=*^()[\]-]+$/;
/** Words of any script, but nothing that a device's shell gives a meaning to. */
const DESCRIPTION = /^description [\p{L}\p{M}\p{N} _.:/,@+=*#%()[\]，。、（）：-]+$/u;

/**
 * A line is allowed by its first word, written in full. So `do`, `end`, `exit`, a shell and every abbreviation are
 * refused without being listed, and no line can leave configuration mode.
 */
export function checkedLine(given: string): string {
  const line = given.replace(/ +/g, " ").replace(/^ | $/g, "");
  const shown = JSON.stringify(line.slice(0, 80));
  if (line.length > LONGEST_LINE) throw refused(`${shown} is over ${LONGEST_LINE} characters`, "Shorten the line.");
  if (!PLAIN.test(line) && !DESCRIPTION.test(line))
    throw refused(
      `${shown} has a character that a configuration line may not have`,
      "Leave out pipes, quotes, control characters and the signs of a shell, such as ; & $ ! ? < >.",
    );
  const [first = ""] = line.replace(/^no /, "").split(" ");
  if (!words.first_words.includes(first))
    throw refused(
      `${shown} does not start with a configuration command that may be sent`,
      "Write each command in full and in small letters. Leave out configure, exit, end, do and write: a line such as interface or router opens its own section.",
    );
  return line;
}
