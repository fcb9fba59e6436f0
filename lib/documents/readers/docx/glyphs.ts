import { asShownIn } from "../symbol-fonts.js";
import words from "./data/words.json" with { type: "json" };
import type { Format } from "./styles.js";

const EMPTY_BOX = new RegExp(`[${words.empty_boxes}]`, "gu");
const TICKED_BOX = new RegExp(`[${words.ticked_boxes}]`, "gu");

export const tickBox = (isTicked: boolean) => (isTicked ? "☒" : "☐");

/** What a font shows, with the many signs for a box as the two tick boxes. */
export function glyphsIn(font: string | undefined, text: string): string {
  return asShownIn(font, text).replace(EMPTY_BOX, "☐").replace(TICKED_BOX, "☒");
}

/** A run has one font for ASCII and another for the rest. A no-break space is a space in any of them. */
export function runGlyphs({ asciiFont, otherFont }: Format, text: string): string {
  if (asciiFont === otherFont && !text.includes("\u00A0")) return glyphsIn(asciiFont, text);
  return text.replace(/([ -~]+)|([\uF000-\uF0FF]+)|[^ -~\u00A0\uF000-\uF0FF]+/g, (stretch, ascii, symbols) => {
    const shown = glyphsIn(ascii ? asciiFont : otherFont, stretch);
    return symbols && shown === stretch ? glyphsIn(asciiFont, stretch) : shown;
  });
}

/** The character with a code, if there is one. */
export const characterOf = (code: number) => (code > 0 && code <= 0x10ffff ? String.fromCodePoint(code) : "\uFFFD");
