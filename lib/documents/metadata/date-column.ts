import { dateReadings, withoutTime } from "../../platform/dates.js";
import { unique } from "../../platform/lists.js";

/** The days that a value can mean, given the others in its column. */
export type DateColumn = (text: string) => string[];

const EPOCH = /^(?:\d{9,10}|\d{12,13})$/;
const DAY_AND_MONTH = /^\D*(\d\d?)[-/.](\d\d?)[-/.]\d{4}/;
const MONTHS = 12;

const spellingOf = (text: string) =>
  withoutTime(EPOCH.test(text) ? new Date(Number(text) * (text.length > 10 ? 1 : 1000)).toISOString() : text);

/** Whether a value is read by the others in its column, or has a say in how they are. */
export const restsOnColumn = (text: string) =>
  DAY_AND_MONTH.test(spellingOf(text)) || dateReadings(spellingOf(text)).length > 1;

/** One value such as 15/04/2025 settles the order of day and month for all, unless another contradicts it. */
export function dateColumn(texts: readonly string[]): DateColumn {
  const readings = new Map(unique(texts.map(spellingOf)).map((text) => [text, dateReadings(text)]));
  const pairs = [...readings].flatMap(([text, days]) => (days.length === 1 ? [DAY_AND_MONTH.exec(text)] : []));
  const isDayFirst = pairs.some((pair) => Number(pair?.[1]) > MONTHS);
  const isMonthFirst = pairs.some((pair) => Number(pair?.[2]) > MONTHS);
  return (text) => {
    const days = readings.get(spellingOf(text)) ?? dateReadings(spellingOf(text));
    if (isDayFirst === isMonthFirst) return days;
    return isDayFirst ? days.slice(-1) : days.slice(0, 1);
  };
}
