import {
  BookmarkEnd,
  BookmarkStart,
  BorderStyle,
  Document,
  ExternalHyperlink,
  Footer,
  HeadingLevel,
  InternalHyperlink,
  Packer,
  PageNumber,
  Paragraph,
  type ParagraphChild,
  ShadingType,
  Tab,
  Table,
  TableCell,
  TableLayoutType,
  TableRow,
  TabStopType,
  TextRun,
  WidthType,
} from "docx";
import { COLOURS, fitted } from "../../pictures/picture.js";
import {
  type Block,
  CELL_PADDING,
  type Handout,
  leadsOn,
  PAGE,
  type Span,
  type TableBlock,
  TINTS,
  textOf,
} from "../handout/handout.js";
import { drawingRun } from "./drawing.js";
import { BULLETS, stylesOf, twips } from "./word-styles.js";
import { writable } from "./writable.js";

const STYLES = { body: "BodyText", subtitle: "Subtitle", notice: "Notice" };
const RULE = { style: BorderStyle.SINGLE, size: 4, color: COLOURS.line };
const NO_RULE = { style: BorderStyle.NONE, size: 0 };
/** A row with a longer cell may go on to the next page, where Word would otherwise cut it off. */
const SHORT_CELL = 600;

function runsOf(spans: readonly Span[]): ParagraphChild[] {
  return spans.flatMap(({ text, bold, italic, aside, url, target }): ParagraphChild[] => {
    const look = {
      ...(bold && { bold }),
      ...(italic && { italics: true }),
      ...(aside && { style: "Aside" }),
      ...((url || target) && { color: COLOURS.figure }),
    };
    const children = writable(text)
      .split("\n")
      .map((line, at) => new TextRun({ text: line, ...look, ...(at > 0 && { break: 1 }) }));
    if (url) return [new ExternalHyperlink({ link: url, children })];
    return target ? [new InternalHyperlink({ anchor: target, children })] : children;
  });
}

/** The library's own bookmarks all have the same id. */
function marked(anchor: string | undefined, runs: ParagraphChild[], nextId: () => number): ParagraphChild[] {
  if (!anchor) return runs;
  const id = nextId();
  return [new BookmarkStart(anchor, id), ...runs, new BookmarkEnd(id)];
}

function tableOf({ head, rows, widths }: TableBlock, nextId: () => number): Table {
  const cell = (children: ParagraphChild[], at: number, isHead: boolean) =>
    new TableCell({
      children: [new Paragraph({ style: "TableText", children, keepNext: isHead })],
      width: { size: twips(widths[at] ?? 0), type: WidthType.DXA },
      ...(isHead && { shading: { type: ShadingType.CLEAR, fill: TINTS.head } }),
    });
  const heads = head.map((spans, at) => cell(runsOf(spans.map((span) => ({ ...span, bold: true }))), at, true));
  const [side, above] = [twips(CELL_PADDING), twips(4)];
  return new Table({
    layout: TableLayoutType.FIXED,
    width: { size: twips(PAGE.textWidth), type: WidthType.DXA },
    columnWidths: widths.map(twips),
    margins: { left: side, right: side, top: above, bottom: above },
    borders: {
      top: RULE,
      bottom: RULE,
      insideHorizontal: RULE,
      left: NO_RULE,
      right: NO_RULE,
      insideVertical: NO_RULE,
    },
    rows: [
      new TableRow({ tableHeader: true, cantSplit: true, children: heads }),
      ...rows.map(
        ({ cells, anchor }) =>
          new TableRow({
            cantSplit: cells.every((spans) => textOf(spans).length <= SHORT_CELL),
            children: cells.map((spans, at) =>
              cell(marked(at === 0 ? anchor : undefined, runsOf(spans), nextId), at, false),
            ),
          }),
      ),
    ],
  });
}

function childrenOf(block: Block, nextId: () => number): (Paragraph | Table)[] {
  switch (block.kind) {
    case "table":
      // A table has no space of its own below it, and two that touch become one.
      return [tableOf(block, nextId), new Paragraph({ spacing: { line: twips(6), lineRule: "exact" } })];
    case "picture":
      return [
        new Paragraph({
          keepNext: true,
          spacing: { before: twips(10) },
          children: [drawingRun(block.picture, nextId)],
        }),
        new Paragraph({ style: "Caption", children: runsOf([{ text: block.picture.caption }]) }),
      ];
    case "heading": {
      const heading = block.level === 1 ? HeadingLevel.HEADING_1 : HeadingLevel.HEADING_2;
      return [new Paragraph({ heading, children: runsOf(block.spans) })];
    }
    case "item":
      return [
        new Paragraph({
          keepNext: leadsOn(block),
          numbering: { reference: "bullets", level: Math.min(2, block.depth) },
          children: runsOf(block.spans),
        }),
      ];
    case "reference": {
      const label = marked(block.anchor, [new TextRun({ children: [block.label, new Tab()] })], nextId);
      return [new Paragraph({ style: "Bibliography", children: [...label, ...runsOf(block.spans)] })];
    }
    case "paragraph":
      return [new Paragraph({ style: STYLES[block.look], keepNext: leadsOn(block), children: runsOf(block.spans) })];
  }
}

export function writeWord(handout: Handout): Promise<Buffer> {
  const title = writable(handout.title);
  let id = 0;
  const nextId = () => ++id;
  const margin = twips(PAGE.margin);
  const footer = new Paragraph({
    style: "Footer",
    tabStops: [{ type: TabStopType.RIGHT, position: twips(PAGE.textWidth) }],
    children: [
      new TextRun(fitted(title, PAGE.textWidth - 40)),
      new TextRun({ children: [new Tab()] }),
      ...[PageNumber.CURRENT, " / ", PageNumber.TOTAL_PAGES].map((part) => new TextRun({ children: [part] })),
    ],
  });
  const document = new Document({
    title,
    creator: "Research Orchestrator",
    lastModifiedBy: "Research Orchestrator",
    styles: stylesOf(handout),
    numbering: BULLETS,
    sections: [
      {
        properties: {
          page: {
            size: { width: twips(PAGE.width), height: twips(PAGE.height) },
            margin: { top: margin, bottom: margin, left: margin, right: margin },
          },
        },
        footers: { default: new Footer({ children: [footer] }) },
        children: [
          new Paragraph({ heading: HeadingLevel.TITLE, children: runsOf([{ text: title }]) }),
          ...handout.blocks.flatMap((block) => childrenOf(block, nextId)),
        ],
      },
    ],
  });
  return Packer.toBuffer(document);
}
