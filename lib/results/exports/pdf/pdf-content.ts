import type { Content, ContentText, CustomTableLayout } from "pdfmake/interfaces.js";
import { sum } from "../../../platform/lists.js";
import { COLOURS, type Picture, type Shape } from "../../pictures/picture.js";
import { svgOf } from "../../pictures/svg.js";
import { escapeHtml } from "../../reports/html/parse-markdown.js";
import {
  type Block,
  CELL_PADDING,
  PAGE,
  SIZES,
  type Span,
  type TableBlock,
  TINTS,
  textOf,
} from "../handout/handout.js";
import type { FontCase } from "./fonts.js";
import { hasWholeRows, isWhole } from "./page-room.js";

const INDENT = 14;
const LABEL_WIDTH = 28;
const SHIFTS = { start: 0, middle: 0.5, end: 1 };

const RULED: CustomTableLayout = {
  hLineWidth: () => 0.5,
  vLineWidth: () => 0,
  hLineColor: () => COLOURS.line,
  fillColor: (row) => (row === 0 ? TINTS.head : null),
  paddingLeft: () => CELL_PADDING,
  paddingRight: () => CELL_PADDING,
  paddingTop: () => 5,
  paddingBottom: () => 3,
};

export function inlines(spans: readonly Span[], fonts: FontCase): ContentText[] {
  return spans.flatMap(({ text, bold, italic, aside, url, target }) =>
    fonts.runsOf(text).map((run) => ({
      ...run,
      ...(bold && { bold }),
      ...(italic && { italics: true }),
      ...(aside && { fontSize: SIZES.aside, color: COLOURS.soft }),
      ...(url && { link: url, color: COLOURS.figure }),
      ...(target && { linkToDestination: target, color: COLOURS.figure }),
    })),
  );
}

function table(block: TableBlock, fonts: FontCase): Content & object {
  const { head, rows, widths } = block;
  const isKept = rows.length > 0 && hasWholeRows(block);
  const lines = rows.map(({ cells, anchor }) =>
    cells.map((spans, at) => ({ text: inlines(spans, fonts), ...(at === 0 && anchor && { id: anchor }) })),
  );
  return {
    table: {
      headerRows: 1,
      keepWithHeaderRows: Number(isKept),
      dontBreakRows: isKept,
      widths: widths.map((width) => width - 2 * CELL_PADDING),
      body: [head.map((spans) => ({ text: inlines(spans, fonts), bold: true })), ...lines],
    },
    layout: RULED,
    fontSize: SIZES.table,
    margin: [0, 4, 0, 10],
  };
}

/** The SVG names no font, so each text is cut into stretches of one, whose fonts and words are put in afterwards. */
function figure(picture: Picture, fonts: FontCase): Content & object {
  const endings: string[] = [];
  const shapes = picture.shapes.flatMap((shape): Shape[] => {
    if (shape.kind !== "text") return [shape];
    const runs = fonts.runsOf(shape.text.replaceAll(" ", "\u00A0"));
    const widths = runs.map((run) => fonts.emsOf(run) * shape.size);
    const left = shape.x - SHIFTS[shape.anchor] * sum(widths);
    return runs.map(({ text, font }, at) => ({
      ...shape,
      x: left + sum(widths.slice(0, at)),
      anchor: "start",
      text: `{${endings.push(` font-family="${font}">${escapeHtml(text)}`) - 1}}`,
    }));
  });
  const svg = svgOf({ ...picture, shapes, description: "" }).replace(
    />\{(\d+)\}/g,
    (_, at) => endings[Number(at)] ?? "",
  );
  const caption = inlines([{ text: picture.caption, aside: true }], fonts);
  return {
    stack: [
      { svg, width: picture.width, height: picture.height },
      { text: caption, margin: [0, 4, 0, 0] },
    ],
    unbreakable: true,
    margin: [0, 6, 0, 12],
  };
}

function line(block: Extract<Block, { spans: Span[] }>, fonts: FontCase): Content & object {
  const text = inlines(block.spans, fonts);
  const unbreakable = isWhole(block.spans);
  switch (block.kind) {
    case "heading":
      return {
        text,
        bold: true,
        fontSize: SIZES.heading[block.level - 1],
        color: block.level === 1 ? COLOURS.figure : COLOURS.ink,
        margin: [0, block.level === 1 ? 14 : 7, 0, 4],
        outline: block.level === 1,
        outlineText: textOf(block.spans),
      };
    case "item":
      return {
        columns: [
          { text: block.depth === 0 ? "•" : "–", width: INDENT, bold: true },
          { text, width: PAGE.textWidth - INDENT * (block.depth + 1) },
        ],
        unbreakable,
        margin: [INDENT * block.depth, 0, 0, 4],
      };
    case "reference":
      return {
        columns: [
          { text: block.label, id: block.anchor, width: LABEL_WIDTH },
          { text, width: PAGE.textWidth - LABEL_WIDTH },
        ],
        fontSize: SIZES.table,
        unbreakable,
        margin: [0, 0, 0, 6],
      };
    case "paragraph":
      if (block.look !== "notice") {
        const isSoft = block.look === "subtitle";
        return {
          text,
          margin: [0, 2, 0, 5],
          ...(isSoft && { color: COLOURS.soft }),
        };
      }
      return {
        table: { widths: [PAGE.textWidth - 8], body: [[{ text, fillColor: TINTS.notice, margin: [3, 4, 3, 2] }]] },
        layout: { defaultBorder: false, vLineWidth: () => 0 },
        margin: [0, 4, 0, 4],
      };
  }
}

export const contentOf = (block: Block, fonts: FontCase): Content & object =>
  block.kind === "table"
    ? table(block, fonts)
    : block.kind === "picture"
      ? figure(block.picture, fonts)
      : line(block, fonts);
