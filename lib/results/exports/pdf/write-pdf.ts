import pdfmake from "pdfmake";
import type { Content, TDocumentDefinitions } from "pdfmake/interfaces.js";
import { COLOURS, fitted } from "../../pictures/picture.js";
import { type Handout, PAGE, SIZES } from "../handout/handout.js";
import { FontCase } from "./fonts.js";
import { roomFor } from "./page-room.js";
import { contentOf, inlines } from "./pdf-content.js";

/** `note` is printed under the title if there are characters that no font has, which are returned too. */
export async function writePdf(handout: Handout, note: string): Promise<{ bytes: Buffer; unprintable: string[] }> {
  const { title, language, eastAsian, madeAt, blocks } = handout;
  const fonts = new FontCase(eastAsian, language);
  const heading: Content = {
    text: inlines([{ text: title }], fonts),
    bold: true,
    fontSize: SIZES.title,
    lineHeight: 1.1,
    margin: [0, 0, 0, 6],
  };
  // `headlineLevel` is the one number of a node's own that `pageBreakBefore` is shown.
  const body = blocks.map(
    (block, at) => ({ ...contentOf(block, fonts), headlineLevel: roomFor(blocks, at) }) as Content,
  );
  const unprintable = [...fonts.unprintable];
  const notice =
    unprintable.length > 0 ? [contentOf({ kind: "paragraph", look: "notice", spans: [{ text: note }] }, fonts)] : [];
  const running = fonts.runsOf(fitted(title, PAGE.textWidth - 40));
  const definition: TDocumentDefinitions = {
    info: { title, creator: "Research Orchestrator", creationDate: madeAt },
    language,
    displayTitle: true,
    pageSize: "A4",
    pageMargins: PAGE.margin,
    defaultStyle: {
      fontSize: SIZES.body,
      color: COLOURS.ink,
      lineHeight: language === "ja" || language === "zh" ? 1.32 : 1.16,
    },
    content: [heading, ...notice, ...body],
    footer: (page, pages) => ({
      columns: [
        { text: running.map((run) => ({ ...run })) },
        { text: `${page} / ${pages}`, width: 50, alignment: "right" },
      ],
      fontSize: SIZES.aside,
      color: COLOURS.soft,
      margin: [PAGE.margin, 24, PAGE.margin, 0],
    }),
    pageBreakBefore: ({ headlineLevel, startPosition }) =>
      !!headlineLevel && startPosition.top > PAGE.height - PAGE.margin - Number(headlineLevel),
  };
  pdfmake.setUrlAccessPolicy(() => false);
  pdfmake.setLocalAccessPolicy(() => false);
  pdfmake.setFonts(fonts.dictionary());
  return { bytes: await pdfmake.createPdf(definition).getBuffer(), unprintable };
}
