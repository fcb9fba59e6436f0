import { type Annotations, readAnnotations } from "./annotations.js";
import { heightOf, widthOf } from "./areas.js";
import { type Drawing, readDrawing, type ShowsLayer } from "./drawing.js";
import { drawnBoxes } from "./drawn-boxes.js";
import { markBlanks, withEntries } from "./entries.js";
import { findGrids, type Grid } from "./grids.js";
import { markHidden } from "./hidden-text.js";
import { commonest, type Page, type Piece } from "./layout.js";
import { toLines } from "./lines.js";
import type { PdfPage } from "./open-pdf.js";
import { readPieces } from "./pieces.js";
import { withRuledTables } from "./ruled-tables.js";
import { SCAN_SHARE } from "./scans.js";
import { markStruck } from "./struck-text.js";

/** What a person sees on a page, before it is made into lines. */
export interface SeenPage
  extends Pick<Page, "number" | "width" | "height">,
    Pick<Annotations, "comments" | "attachments"> {
  pieces: Piece[];
  grids: Grid[];
}

export const blankPage = (number: number): SeenPage => ({
  number,
  width: 1,
  height: 1,
  pieces: [],
  grids: [],
  comments: 0,
  attachments: [],
});

const isPicture = ({ patches, page }: Drawing) =>
  patches.some((patch) => patch.isPicture && widthOf(patch) * heightOf(patch) > SCAN_SHARE * page.right * page.bottom);

export async function readPage(source: PdfPage, showsLayer: ShowsLayer): Promise<SeenPage> {
  const drawing = await readDrawing(source, showsLayer);
  const { entries, struck, comments, attachments } = await readAnnotations(source, drawing);
  markHidden(drawing);
  markStruck(drawing, struck);
  markBlanks(drawing, entries);
  const boxes = drawnBoxes(drawing, entries);
  const own = await readPieces(source, drawing.glyphs);
  source.cleanup();
  // OCR reads a scanned form together with what is filled in.
  const pieces = own.length === 0 && isPicture(drawing) ? own : withEntries(own, [...entries, ...boxes]);
  const { right: width, bottom: height } = drawing.page;
  return { number: source.pageNumber, width, height, pieces, grids: findGrids(drawing), comments, attachments };
}

export function laidOut({ number, width, height, pieces, grids }: SeenPage): Page {
  const direction = commonest(pieces, (piece) => piece.direction) ?? 0;
  const lines = toLines(pieces);
  const mayHoldTable = direction === 0 && grids.length > 0 && lines.filter(({ cells }) => cells.length > 1).length > 1;
  return { number, width, height, direction, items: mayHoldTable ? withRuledTables(pieces, grids) : lines };
}
