import { parseDate } from "../../platform/dates.js";
import { columnsOf } from "../../text/columns.js";
import { numbersIn } from "../../text/numbers.js";
import { periodsIn, withoutPeriods } from "../../text/periods.js";
import DAYS_IN from "./data/days-in.json" with { type: "json" };

/** A wider cell is a sentence, which is sorted by its words whatever figures it has. */
const VALUE_COLUMNS = 48;

function amountOf(words: string) {
  const [amount] = columnsOf(words) > VALUE_COLUMNS ? [] : numbersIn(words, { spelled: true });
  if (!amount) return undefined;
  const isNegative = /^\D*(?<![\p{L}-])[-−▲△][$€£¥]?\d|^\([$€£¥]?[\d,.]+%?\)$/u.test(words);
  const days = (DAYS_IN as Record<string, number>)[amount.unit];
  return { value: isNegative ? -amount.value : amount.value, days };
}

function timeOf(words: string): number | undefined {
  const day = /^[\d,]+(?:\.\d+)?$/.test(words) ? undefined : parseDate(words);
  if (day) return Date.parse(day);
  const [{ year, month } = {}] = withoutPeriods(words).trim() ? [] : periodsIn(words);
  return year && month ? Date.UTC(year, month - 1) : undefined;
}

/** What each cell is sorted by, if most of a column's filled cells are dates, or else amounts. A name's figure is none. */
export function columnOrder(cells: readonly string[], { areNames = false } = {}): (number | undefined)[] {
  const isMost = (found: readonly unknown[]) =>
    found.filter((one) => one !== undefined).length > cells.filter(Boolean).length / 2;
  const times = cells.map(timeOf);
  if (isMost(times)) return times;
  const amounts = cells.map(amountOf);
  if (areNames || !isMost(amounts)) return [];
  const areDurations = amounts.every((amount) => !amount || amount.days);
  return amounts.map((amount) => amount && amount.value * (areDurations ? (amount.days ?? 1) : 1));
}
