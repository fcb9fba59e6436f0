import pdfmake from "pdfmake";
import type { Content, TDocumentDefinitions } from "pdfmake/interfaces.js";
import { COLOURS, fitted } from "../../pictures/picture.js";
import { type Handout, PAGE, SIZES } from "../handout/handout.js";
import { FontCase } from "./fonts.js";
import { contentOf, inlines } from "./pdf-content.js";

/** The room that each level of heading needs on its page, in points, for itself and the start of what follows. */
const ROOM = [110, 90, 70];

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
  const body = blocks.map((block) => contentOf(block, fonts));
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
      lineHeight: language === "ja" || language === "zh" ? 1.38 : 1.22,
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
      !!headlineLevel && startPosition.top > PAGE.height - PAGE.margin - (ROOM[Number(headlineLevel) - 1] ?? 0),
  };
  pdfmake.setUrlAccessPolicy(() => false);
  pdfmake.setLocalAccessPolicy(() => false);
  pdfmake.setFonts(fonts.dictionary());
  return { bytes: await pdfmake.createPdf(definition).getBuffer(), unprintable };
}
