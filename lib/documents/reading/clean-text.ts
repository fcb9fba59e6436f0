import { stripVTControlCharacters } from "node:util";

/** Controls but tab and LF, the BOM, U+FFFE and U+FFFF. */
const UNWANTED = /[^\t\n -~\xA0-\uFEFE\uFF00-\uFFFD]/g;

/** Text that can be hashed, stored as UTF-8 and read back with the same offsets. Tabs and LF are its only controls. */
export function cleanText(text: string): string {
  return stripVTControlCharacters(text)
    .toWellFormed()
    .replace(/\r\n?|[\v\f\u0085\u2028\u2029]/g, "\n")
    .replace(UNWANTED, "");
}

/** The same on one line, for titles and names, which must compare equal however they were typed. */
export function cleanLine(text: string): string {
  return cleanText(text)
    .normalize("NFC")
    .replace(/[ \n\t\u00A0]+/g, " ")
    .trim();
}
