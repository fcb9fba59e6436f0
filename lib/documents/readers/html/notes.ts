import type { CheerioAPI } from "cheerio/slim";
import { oneLine } from "../../../text/terms.js";
import { markupText } from "./markup-text.js";
import { textLength } from "./nodes.js";

const BACK_LINK_LENGTH = 5;

/** Takes out the notes that raised marks link to, as `[^1]` and its text. Readability would drop them as footers. */
export function takeNotes($: CheerioAPI): Map<string, string> {
  const notes = new Map<string, string>();
  const links = $('a[href^="#"]')
    .toArray()
    .filter((link) => $(link).parent("sup").length + $(link).children("sup").length > 0);
  if (links.length === 0) return notes;
  const targets = new Map(
    $("[id]")
      .toArray()
      .map((element) => [`#${element.attribs.id}`, element]),
  );
  const taken = new Set<unknown>();
  for (const link of links) {
    const mark = `[^${oneLine($(link).text()).replace(/[[\]()]/g, "")}]`;
    const note = targets.get(link.attribs.href ?? "");
    if (!note || notes.has(mark) || !/^(?:li|p|aside)$/.test(note.name)) continue;
    if (
      $(link)
        .parents()
        .toArray()
        .some((parent) => taken.has(parent))
    )
      continue;
    $(note)
      .find('a[href^="#"]')
      .filter((_, back) => textLength(back) <= BACK_LINK_LENGTH)
      .remove();
    notes.set(mark, oneLine(markupText(note.children)));
    taken.add(note);
    $(note).remove();
  }
  return notes;
}

/** The text, followed by the notes whose marks it has. */
export function withNotes(text: string, notes: ReadonlyMap<string, string>): string {
  const marks = [...new Set(text.match(/\[\^[^\]]+\]/g))];
  return [text, ...marks.flatMap((mark) => (notes.has(mark) ? [`${mark}: ${notes.get(mark)}`] : []))].join("\n\n");
}
