import { createRequire } from "node:module";
import type { Chrono, ParsedResult } from "chrono-node";
import { unique } from "./lists.js";

const require = createRequire(import.meta.url);

const MAX_DATE_LENGTH = 100;
const ISO_DAY = /^(?:19|20)\d\d-\d\d-\d\d$/;
const COMPACT = /^(\d{4})(\d\d)(\d\d)$/;
const WEEKDAY_OR_ZONE = / ?\(\p{L}{1,4}\)/u;
/** As in 15. 3. 2024 and 15. March 2024. */
const SPACE_AFTER_POINT = /(?<=^(?:\d+\. ?)?\d+\.) (?=\d)/g;
const ORDINAL_POINT = /(?<=^(?:\p{L}+,? )?\d\d?)\. ?(?=\p{L})/u;
const AFTER_ISO_DAY = /(?<=^\d{4}-\d\d-\d\d)[T ]\d\d:\d\d[\d:.,]* ?(?:Z|[+-][\d:]+)?$/i;

let parsers: Chrono[][] | undefined;

/** Month first, day first, and the languages that start with the year. Loaded late, since every command imports this. */
function loadParsers(): Chrono[][] {
  const { Chrono, en, ja, zh }: typeof import("chrono-node") = require("chrono-node");
  return [[en.strict, new Chrono(en.configuration.createConfiguration(true, true))], [ja.strict], [zh.strict]];
}

/** An ISO timestamp as its day, which is all that counts of it. */
export const withoutTime = (text: string) => text.replace(AFTER_ISO_DAY, "");

/** chrono also finds dates within prose, ranges, and days of a year that it supplies itself. */
function wholeDay({ start, end, text: found }: ParsedResult, text: string): string[] {
  const [year = 0, month = 0, day = 0] = (["year", "month", "day"] as const).map((unit) =>
    start.isCertain(unit) ? (start.get(unit) ?? 0) : 0,
  );
  const hasYear = year >= 1000 && (text.includes(String(year)) || /^\p{sc=Han}/u.test(text));
  if (end || found !== text || !hasYear || !month || !day) return [];
  return [new Date(Date.UTC(year, month - 1, day)).toISOString().slice(0, 10)];
}

/** The commonest spelling, for which the parsers need not be loaded. */
const isIsoDay = (text: string) => ISO_DAY.test(text) && new Date(text).toJSON()?.startsWith(text);

/** As HTTP and search services write a time, which needs no parser either. */
const isHttpDate = (text: string) => / (?:19|20)\d\d [\d:]+ GMT$/.test(text) && new Date(text).toUTCString() === text;

/** Every day that a spelling can mean: for 01/02/2024 two, month first. A time and its zone are dropped, not converted. */
export function dateReadings(written: string): string[] {
  const spaced = written.normalize("NFKC").replace(/\s+/g, " ").trim();
  if (spaced.length > MAX_DATE_LENGTH || !/\d{4}|年/.test(spaced)) return [];
  if (isHttpDate(spaced)) return [new Date(spaced).toISOString().slice(0, 10)];
  const joined = spaced.replace(SPACE_AFTER_POINT, "").replace(ORDINAL_POINT, " ");
  const text = withoutTime(joined.replace(/\p{Pd}/gu, "-").replace(WEEKDAY_OR_ZONE, "")).replace(COMPACT, "$1-$2-$3");
  if (isIsoDay(text)) return [text];
  parsers ??= loadParsers();
  for (const language of parsers) {
    const days = language.flatMap((parser) => parser.parse(text)).flatMap((result) => wholeDay(result, text));
    if (days.length > 0) return unique(days);
  }
  return [];
}

/** YYYY-MM-DD, if the text is one real day beyond doubt. */
export function parseDate(text: string): string | undefined {
  const readings = dateReadings(text);
  return readings.length === 1 ? readings[0] : undefined;
}
