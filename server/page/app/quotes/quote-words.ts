import type { Locator } from "../../../../schemas/common/fields.js";
import { locale } from "../state/language.js";
import { say } from "./say.js";

export function dayInWords(day: string): string {
  if (!/^\d{4}-\d\d-\d\d/.test(day)) return day;
  return new Date(day).toLocaleDateString(locale(), { dateStyle: "long", timeZone: "UTC" });
}

/** The API names a place as `page 3`, `slide 2`, `Sales!A4:D4`, or in a message's own words. */
function locatorOf(place: string): Partial<Locator> {
  const [, kind, number] = /^(page|slide) (\d+)$/.exec(place) ?? [];
  if (kind) return { [kind]: Number(number) };
  const [, quoted, bare, cells] = /^(?:'(.+)'|(.+))!([A-Z]+\d+(?::[A-Z]+\d+)?)$/.exec(place) ?? [];
  return cells ? { sheet: quoted?.replaceAll("''", "'") ?? bare, cells } : { message: place };
}

export function placeInWords(place: Partial<Locator> | string): string | undefined {
  const { page, slide, sheet, cells, message } = typeof place === "string" ? locatorOf(place) : place;
  if (sheet) return cells ? say("cells", { sheet, cells }) : say("sheet", { sheet });
  if (slide !== undefined) return say("slide", { slide });
  return message ?? (page === undefined ? undefined : say("page", { page }));
}
