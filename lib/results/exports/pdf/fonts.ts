import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { create, type Font } from "fontkit";
import type { TFontDictionary } from "pdfmake/interfaces.js";

const require = createRequire(import.meta.url);

const UNPRINTABLE = "\uFFFD";
/** The layout runs from left to right only, and would print these words in the wrong order. */
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Nko}]/u;
const UNSEEN = /^\p{Default_Ignorable_Code_Point}$/u;
/** Japanese and Chinese set these at the full width of a character, and Chinese its quotation marks too. */
const FULL_WIDTH = { ja: /[…※]/, zh: /[…“”‘’]/ };
const NOTO = { ja: "noto-sans-jp", zh: "noto-sans-sc" };
/** In ems. With the same for every font, a line's height does not depend on its script. */
const EXTENT = { ascent: 0.93, descent: -0.25, lineGap: 0 };

type Style = "normal" | "bold" | "italics" | "bolditalics";

interface Family {
  name: string;
  /** Whether it is worth opening for this character. */
  mayHave(code: number): boolean;
  isUpright?: boolean;
  open(style: Style): Font;
}

const fontAt = (file: string) => create(readFileSync(require.resolve(file))) as Font;

const staticFamily = (name: string, fileOf: (style: Style) => string): Family => ({
  name,
  mayHave: () => true,
  open: (style) => fontAt(fileOf(style)),
});

const ROBOTO = staticFamily("Roboto", (style) => {
  const cut = { normal: "Regular", bold: "Medium", italics: "Italic", bolditalics: "MediumItalic" }[style];
  return `pdfmake/fonts/Roboto/Roboto-${cut}.ttf`;
});

const DEJAVU = staticFamily("DejaVuSans", (style) => {
  const cut = `${style.startsWith("bold") ? 700 : 400}-${style.endsWith("italics") ? "italic" : "normal"}`;
  // fontkit cannot take a subset of a WOFF2 font that is not variable.
  return `@fontsource/dejavu-sans/files/dejavu-sans-latin-${cut}.woff`;
});

/** Noto comes in about a hundred slices, each with every weight. The commonest characters are in the last. */
function notoSlices(font: string): Family[] {
  const slices: Record<string, string> = require(`@fontsource-variable/${font}/unicode.json`);
  return Object.entries(slices)
    .flatMap(([key, list]): Family | [] => {
      const slice = key.match(/\d+/)?.[0];
      if (!slice) return [];
      const ranges = list.split(",").map((range) =>
        range
          .slice(2)
          .split("-")
          .map((hex) => Number.parseInt(hex, 16)),
      );
      const file = `@fontsource-variable/${font}/files/${font}-${slice}-wght-normal.woff2`;
      let variable: Font | undefined;
      return {
        name: `${font}-${slice}`,
        isUpright: true,
        mayHave: (code) => ranges.some(([first = 0, last = first]) => first <= code && code <= last),
        open(style) {
          variable ??= fontAt(file);
          return variable.getVariation({ wght: style === "bold" ? 600 : 400 });
        },
      };
    })
    .reverse();
}

/** Finds a font for each character of one document, among those that are installed with the program. */
export class FontCase {
  /** The characters that no font has. */
  readonly unprintable = new Set<string>();
  private readonly eastAsian: Family[];
  private readonly fonts = new Map<string, Font>();
  private readonly chosen = new Map<string, Family | undefined>();

  constructor(
    forms: "ja" | "zh",
    private readonly language: string,
  ) {
    this.eastAsian = [NOTO[forms], NOTO[forms === "ja" ? "zh" : "ja"]].flatMap(notoSlices);
  }

  /** The text in stretches of one font. A character that none has is marked, and remembered. */
  runsOf(text: string): { text: string; font: string }[] {
    const runs: { text: string; font: string }[] = [];
    for (const character of text.normalize("NFC")) {
      if (UNSEEN.test(character)) continue;
      const isBreak = character === "\n";
      const family = isBreak ? ROBOTO : this.familyOf(character);
      if (!family) this.unprintable.add(character);
      const [shown, font] = family ? [character, family.name] : [UNPRINTABLE, DEJAVU.name];
      const last = runs.at(-1);
      if (last?.font === font) last.text += shown;
      else runs.push({ text: shown, font });
    }
    return runs;
  }

  /** The width of a stretch that `runsOf` gave. */
  emsOf({ text, font: name }: { text: string; font: string }): number {
    const font = this.font([...this.eastAsian, DEJAVU].find((family) => family.name === name) ?? ROBOTO, "normal");
    return font.layout(text).advanceWidth / font.unitsPerEm;
  }

  /** Of every text that `runsOf` was given. */
  dictionary(): TFontDictionary {
    const families = new Set([ROBOTO, DEJAVU, ...[...this.chosen.values()].flatMap((family) => family ?? [])]);
    const stylesOf = (family: Family) =>
      Object.fromEntries(
        (["normal", "bold", "italics", "bolditalics"] as const).map((style) => [style, [this.font(family, style)]]),
      );
    // The layout hands an opened font on to PDFKit, which takes one, though its types name only files.
    return Object.fromEntries([...families].map((family) => [family.name, stylesOf(family)])) as TFontDictionary;
  }

  private familyOf(character: string): Family | undefined {
    if (!this.chosen.has(character)) {
      const code = character.codePointAt(0) ?? 0;
      const isWide = (this.language === "ja" || this.language === "zh") && FULL_WIDTH[this.language].test(character);
      const isSign = code < 0x2e80 && !isWide && !/[①-⓿※]/.test(character);
      const order = isSign ? [ROBOTO, DEJAVU, ...this.eastAsian] : [...this.eastAsian, ROBOTO, DEJAVU];
      const has = (family: Family) =>
        family.mayHave(code) &&
        (["normal", "bold"] as const).every((style) => this.font(family, style).hasGlyphForCodePoint(code));
      this.chosen.set(character, RIGHT_TO_LEFT.test(character) ? undefined : order.find(has));
    }
    return this.chosen.get(character);
  }

  private font(family: Family, asked: Style): Font {
    const style = !family.isUpright ? asked : asked.startsWith("bold") ? "bold" : "normal";
    const name = `${family.name}-${style}`;
    const known = this.fonts.get(name);
    if (known) return known;
    const font = family.open(style);
    // PDFKit takes two fonts of one name for the same, as all the weights of a variable font would be.
    Object.defineProperty(font, "postscriptName", { value: name });
    for (const [key, ems] of Object.entries(EXTENT)) Object.defineProperty(font, key, { value: ems * font.unitsPerEm });
    this.fonts.set(name, font);
    return font;
  }
}
