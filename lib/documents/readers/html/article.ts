import { Readability } from "@mozilla/readability";
import { type CheerioAPI, load } from "cheerio/slim";
import { parseHTML } from "linkedom";
import { oneLine } from "../../../text/terms.js";
import furniture from "./data/furniture.json" with { type: "json" };
import { type Element, textLength } from "./nodes.js";

/** Below this Readability tries again with looser rules, which bury a short article in the rest of its page. */
const SHORTEST_ARTICLE = 140;
const LINK_SHARE = 0.8;
const LABEL_LENGTH = 25;
const BYLINE = new RegExp(`^(?=.*\\d:?\\d\\d)(?:${furniture.byline}).{0,80}[^.]$`, "i");

/** A line that only leads elsewhere: links, at most with a label such as "Read more:". A spelled-out address is text. */
function isPointer($: CheerioAPI, element: Element): boolean {
  const [length, linked] = [textLength(element), textLength(element, ["a"])];
  if (
    linked === 0 ||
    $(element).find('a[href]:not([href^="#"])').length === 0 ||
    $(element).closest("td, th, blockquote").length > 0
  )
    return false;
  const text = oneLine($(element).text());
  if (/https?:|www\./.test(text)) return false;
  if (length - linked <= LABEL_LENGTH && linked > length / 2 && /^[^:：]{2,25}[:：]/.test(text) && element.name === "p")
    return true;
  return linked > length * (element.name === "p" ? 0.9 : LINK_SHARE) && !/[.。]$/.test(text);
}

/** The article that Readability finds, less the pointers to others that are set into it. */
export function findArticle(page: CheerioAPI, { title, date }: Record<string, string>): CheerioAPI {
  const { document } = parseHTML(`<html><head></head><body>${page.html()}</body></html>`);
  // Knowing the title, Readability leaves out the headline that repeats it.
  document.title = title ?? "";
  const $ = load(new Readability(document, { charThreshold: SHORTEST_ARTICLE }).parse()?.content ?? "");
  $("p, ul, ol")
    .filter((_, element) => isPointer($, element))
    .remove();
  // Without a date among the fields, the byline is where one is found.
  if (date) {
    $("p")
      .filter((_, element) => BYLINE.test(oneLine($(element).text())))
      .remove();
  }
  return $;
}
