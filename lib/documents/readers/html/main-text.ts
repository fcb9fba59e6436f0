import type { CheerioAPI } from "cheerio/slim";
import { sum } from "../../../lists.js";
import { findArticle } from "./article.js";
import { removeNavigation, removeSurroundings } from "./clean-page.js";
import { keepShown } from "./keep-shown.js";
import { markupText } from "./markup-text.js";
import { type Element, type Node, textLength } from "./nodes.js";
import { takeNotes, withNotes } from "./notes.js";

/** A page with no more links than these is a document rather than a page of a site. */
const DOCUMENT_LINKS = 15;
const REFERENCE = ["pre", "code", "dl", "th"];
/** The share of the main part that an article must keep, if that part is a tenth reference, or has hardly a link. */
const KEPT_SHARE = { reference: 0.85, prose: 0.5 };
const REFERENCE_SHARE = 0.1;
const PROSE_LINK_SHARE = 0.05;
const SHORTEST_ARTICLE = 100;
const LAST_HEADINGS = /(?:\n\n#+ [^\n]*){1,10}$/;

const lengthOf = (nodes: readonly Node[], inside?: readonly string[]) =>
  sum(nodes.map((node) => textLength(node, inside)));

/** The part that the page marks as its main one, or all of it. */
function mainPart($: CheerioAPI): Node[] {
  const marked = $<Element, string>("main, [role=main]").not("main *, [role=main] *").toArray();
  return lengthOf(marked) > 0 ? marked : $.root().contents().toArray();
}

function isGutted(main: readonly Node[], kept: number): boolean {
  const length = lengthOf(main);
  if (kept < SHORTEST_ARTICLE) return true;
  if (lengthOf(main, REFERENCE) > length * REFERENCE_SHARE) return kept < length * KEPT_SHARE.reference;
  return lengthOf(main, ["a"]) < length * PROSE_LINK_SHARE && kept < length * KEPT_SHARE.prose;
}

/**
 * A page's own text, as light Markdown. Readability finds an article among the parts of a site, but cuts into
 * anything else, so documents, reference pages and pages with no article keep their whole main part. Changes the tree.
 */
export function mainText($: CheerioAPI, fields: Record<string, string>): string {
  keepShown($);
  const notes = takeNotes($);
  const links = $('a[href]:not([href^="#"])').length;
  removeNavigation($);
  const main = mainPart($);
  const whole = withNotes(markupText(main), notes);
  if (links <= DOCUMENT_LINKS) return whole;

  removeSurroundings($);
  const article = findArticle($, fields).root().contents().toArray();
  if (isGutted(mainPart($), lengthOf(article))) return whole;
  return withNotes(markupText(article).replace(LAST_HEADINGS, ""), notes);
}
