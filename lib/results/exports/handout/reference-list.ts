import type { Locator } from "../../../../schemas/common/fields.js";
import type { SourceRow } from "../../../../schemas/evidence.js";
import { unique } from "../../../platform/lists.js";
import type { Say } from "../../../platform/templates/wording.js";
import { linkTarget } from "../../../text/markdown.js";
import { shownDate } from "../../reports/quote-view.js";
import { daysInWords } from "./dates.js";
import type { Block, Span } from "./handout.js";
import type { SourceNames } from "./readable-names.js";

const NAMED_AUTHORS = 3;
const anchorOf = (number: number) => `reference_${number}`;
const ascending = (numbers: readonly number[]) => unique(numbers).sort((a, b) => a - b);

/** "1, 3–5", each number leading to its reference. */
export function numberSpans(numbers: readonly number[]): Span[] {
  const sorted = ascending(numbers);
  return sorted.flatMap((number, at): Span[] => {
    const isInside = (place: number) => (sorted[place + 1] ?? 0) - (sorted[place - 1] ?? Number.NaN) === 2;
    if (isInside(at)) return [];
    return [{ text: `${at === 0 ? "" : isInside(at - 1) ? "–" : ", "}${number}`, target: anchorOf(number) }];
  });
}

/** Numbers the sources in the order in which they are first cited. */
export class ReferenceList {
  private readonly cited = new Map<SourceRow, { number: number; places: Locator[] }>();

  constructor(
    private readonly names: SourceNames,
    private readonly say: Say,
  ) {}

  cite(source: SourceRow, place: Locator | undefined): number {
    const entry = this.cited.get(source) ?? { number: this.cited.size + 1, places: [] };
    this.cited.set(source, entry);
    if (place) entry.places.push(place);
    return entry.number;
  }

  get size(): number {
    return this.cited.size;
  }

  blocks(): Block[] {
    return [...this.cited].map(([source, { number, places }]) => ({
      kind: "reference",
      label: `[${number}]`,
      anchor: anchorOf(number),
      spans: this.spansOf(source, places),
    }));
  }

  private spansOf(source: SourceRow, places: readonly Locator[]): Span[] {
    const { say, names } = this;
    const [title, outlet, authors] = [names.title(source), names.outlet(source), source.authors ?? []];
    const listed = (key: string, items: readonly unknown[]) =>
      items.length > 0 && say(`handout.${key}`, { count: items.length, list: items.join(say("comma")) });
    const facts = [
      authors.length > 0 &&
        say("handout.authors", {
          names: authors.slice(0, NAMED_AUTHORS).join(say("handout.between_authors")),
          more: authors.length > NAMED_AUTHORS,
        }),
      outlet !== title && !authors.includes(outlet) && outlet,
      daysInWords(shownDate(source, say), say),
      listed("pages", ascending(places.flatMap(({ page, slide }) => (slide === undefined && page) || []))),
      listed("slides", ascending(places.flatMap(({ slide }) => slide ?? []))),
      listed("sheets", unique(places.flatMap(({ sheet }) => sheet ?? []))),
      source.retracted && say("handout.retracted"),
    ];
    const url = linkTarget(source.doi ? `https://doi.org/${source.doi}` : source.url);
    return [
      { text: title, bold: true },
      { text: ["", ...facts.filter(Boolean)].join(" · ") },
      ...(url ? [{ text: "\n" }, { text: url, url }] : []),
    ];
  }
}
