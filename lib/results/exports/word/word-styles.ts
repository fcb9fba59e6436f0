import { type INumberingOptions, type IStylesOptions, LevelFormat, LineRuleType, ShadingType } from "docx";
import { COLOURS } from "../../pictures/picture.js";
import { type Handout, SIZES, TINTS } from "../handout/handout.js";

/** Office has these on Windows and on a Mac, and other programs choose their like by the language. */
const EAST_ASIAN = { ja: { font: "Yu Gothic", tag: "ja-JP" }, zh: { font: "Microsoft YaHei", tag: "zh-CN" } };
const LATIN = "Arial";
const [INDENT, LABEL_WIDTH] = [14, 28];

export const twips = (points: number) => Math.round(points * 20);
const halves = (points: number) => points * 2;

export const BULLETS: INumberingOptions = {
  config: [
    {
      reference: "bullets",
      levels: ["•", "–", "–"].map((text, level) => ({
        level,
        text,
        format: LevelFormat.BULLET,
        style: { paragraph: { indent: { left: twips(INDENT * (level + 1)), hanging: twips(INDENT) } } },
      })),
    },
  ],
};

export function stylesOf({ language, eastAsian }: Handout): IStylesOptions {
  const { font, tag } = EAST_ASIAN[eastAsian];
  const isEastAsian = language === eastAsian;
  // The East Asian fonts ask for very tall lines, so those are given their height.
  const spaced = (size: number, before: number, after: number) => ({
    spacing: {
      before: twips(before),
      after: twips(after),
      line: twips(size * (isEastAsian ? 1.6 : 1.35)),
      lineRule: isEastAsian ? LineRuleType.EXACT : LineRuleType.AT_LEAST,
    },
  });
  const heading = (size: number, color: string, before: number, outlineLevel?: number) => ({
    run: { size: halves(size), bold: true, color },
    paragraph: {
      ...spaced(size, before, 4),
      keepNext: true,
      keepLines: true,
      ...(outlineLevel !== undefined && { outlineLevel }),
    },
  });
  const style = (
    id: string,
    name: string,
    size: number,
    [before = 0, after = 0]: number[],
    paragraph = {},
    run = {},
  ) => ({
    id,
    name,
    basedOn: "Normal",
    quickFormat: true,
    run: { size: halves(size), ...run },
    paragraph: { ...spaced(size, before, after), ...paragraph },
  });
  const soft = { color: COLOURS.soft };
  return {
    default: {
      document: {
        run: {
          font: { ascii: LATIN, hAnsi: LATIN, cs: LATIN, eastAsia: font },
          size: halves(SIZES.body),
          color: COLOURS.ink,
          language: { value: isEastAsian ? "en-US" : language, eastAsia: tag },
        },
      },
      title: heading(SIZES.title, COLOURS.ink, 0),
      heading1: heading(SIZES.heading[0], COLOURS.figure, 16, 0),
      heading2: heading(SIZES.heading[1], COLOURS.ink, 9, 1),
      listParagraph: { paragraph: spaced(SIZES.body, 0, 4) },
      hyperlink: { run: { color: COLOURS.figure } },
    },
    paragraphStyles: [
      { id: "Normal", name: "Normal", quickFormat: true },
      style("BodyText", "Body Text", SIZES.body, [6, 6]),
      style("Subtitle", "Subtitle", SIZES.body, [2, 6], {}, soft),
      style("Notice", "Notice", SIZES.body, [6, 6], { shading: { type: ShadingType.CLEAR, fill: TINTS.notice } }),
      style("TableText", "Table Text", SIZES.table, [0, 0]),
      style("Caption", "caption", SIZES.aside, [3, 12], {}, soft),
      style("Footer", "footer", SIZES.aside, [0, 0], {}, soft),
      style("Bibliography", "Bibliography", SIZES.table, [0, 6], {
        keepLines: true,
        indent: { left: twips(LABEL_WIDTH), hanging: twips(LABEL_WIDTH) },
      }),
    ],
    characterStyles: [{ id: "Aside", name: "Aside", run: { size: halves(SIZES.aside), ...soft } }],
  };
}
