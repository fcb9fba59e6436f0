import type { CheerioAPI } from "cheerio/slim";
import furniture from "./data/furniture.json" with { type: "json" };
import { childElements, type Element, isElement, textLength } from "./nodes.js";

const CONTENT = "main, article, section, blockquote, [role=main]";
/** A part with more prose than this wraps the text, whatever it is called. */
const FURNITURE_PROSE_LENGTH = 500;

const wordsOf = (text: string) =>
  text
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z]+/);

/** Whole words of a class or an id. An id made from a heading, such as `related-work`, names a subject. */
function named(list: string) {
  const names = new Set(list.split(" "));
  return (element: Element) => {
    const { class: classes = "", id = "" } = element.attribs;
    const isSection = /^(?:h\d|section|dt)$/.test(element.name) || /\bsection\b/.test(classes);
    return wordsOf(isSection ? classes : `${classes} ${id}`).some((word) => names.has(word));
  };
}

/** Whether it is part of a sentence, a heading, code or a table's cell, where a name says nothing of its worth. */
function isInText(element: Element): boolean {
  const { parent, name } = element;
  if (/^(?:t[dhr]|code|pre)$/.test(name)) return true;
  if (!parent || !("name" in parent)) return false;
  // A heading that opens a fold is all button.
  if (name === "button") return /^(?:h\d|th|dt)$/.test(parent.name) && textLength(element) === textLength(parent);
  if (/^(?:h\d|code|pre|th|dt|summary)$/.test(parent.name)) return true;
  return (
    /^(?:a|span|b|i|em|strong)$/.test(name) && parent.children.some((node) => !isElement(node) && textLength(node) > 0)
  );
}

/** One walk from the top, which never enters what it removes. */
function prune($: CheerioAPI, isUnwanted: (element: Element) => boolean): void {
  const visit = (element: Element) => {
    if (isUnwanted(element)) $(element).remove();
    else childElements(element).forEach(visit);
  };
  $.root().children().toArray().forEach(visit);
}

function removeSmall($: CheerioAPI, selector: string, isNamed: (element: Element) => boolean): void {
  const total = $.root()
    .toArray()
    .reduce((sum, root) => sum + textLength(root), 0);
  const selected = new Set($<Element, string>(selector).toArray());
  prune($, (element) => {
    if (!(selected.has(element) || isNamed(element)) || isInText(element)) return false;
    const unlinked = textLength(element) - textLength(element, ["a"]);
    return unlinked < total / 2 && textLength(element, ["p", "pre"]) < FURNITURE_PROSE_LENGTH;
  });
}

/** Removes menus, the site's own header, footer and side bars, and readers' comments. */
export function removeNavigation($: CheerioAPI): void {
  $("header, footer, aside")
    .filter((_, element) => $(element).closest(CONTENT).length === 0 && $(element).find("h1").length === 0)
    .attr("role", "banner");
  $(furniture.discussion)
    .filter("div, section, ol, ul")
    .filter(
      (_, element) =>
        $(element).find('form, time, [class*="comment-"]').length > 0 && $(element).find("h1").length === 0,
    )
    .remove();
  removeSmall($, furniture.navigation, named(furniture.navigation_names));
}

/** Removes what stands around an article: captions, offers and lists of other articles. */
export function removeSurroundings($: CheerioAPI): void {
  removeSmall($, "figcaption", named(furniture.surrounding_names));
}
