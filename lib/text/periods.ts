/** A month, a year or both. Months count from 1. */
export interface Period {
  year?: number | undefined;
  month?: number | undefined;
}

const monthNames = (month: "long" | "short") =>
  Array.from({ length: 12 }, (_, index) =>
    new Date(Date.UTC(2000, index)).toLocaleString("en", { month, timeZone: "UTC" }),
  );
const MONTHS = monthNames("long");
const MONTH = [...MONTHS, "Sept", ...monthNames("short")].join("|");
const YEAR = String.raw`(?<![\w$£€.,])(?:1[5-9]|20)\d\d(?![\w%]|[.,]\d)`;
const PERIOD = new RegExp(
  String.raw`\b(${MONTH})\b\.?(?: \d{1,2}(?:st|nd|rd|th)?\b)?(?:,? (?:of )?(${YEAR}))?|(${YEAR})(?:年(\d{1,2})月)?`,
  "giu",
);
/** These are other words too, and months only beside a number or after a preposition. */
const AMBIGUOUS = /^(?:may|march|mar|jan|sep|dec)$/i;
const MOST_STEPS = 12;

export function periodsIn(text: string): Period[] {
  return [...text.matchAll(PERIOD)].flatMap(({ 0: whole, 1: name, 2: itsYear, 3: year, 4: number, index }) => {
    if (!name) return { year: Number(year), month: number ? Number(number) : undefined };
    const before = text.slice(Math.max(0, index - 10), index);
    const led = /\b(?:in|of|from|since|until|by|early|late|mid|last|for|during|between|through|\d+)[ -]$/i.test(before);
    const named = /^\p{Lu}/u.test(name) && index > 0 && !/^May$/.test(name);
    if (AMBIGUOUS.test(name) && !/\d/.test(whole) && !led && !named) return [];
    const month = 1 + MONTHS.findIndex((full) => full.slice(0, 3).toLowerCase() === name.slice(0, 3).toLowerCase());
    return { month, year: itsYear ? Number(itsYear) : undefined };
  });
}

export const withoutPeriods = (text: string) => text.replace(PERIOD, " ");

export const periodName = ({ year, month }: Period) => [month && MONTHS[month - 1], year].filter(Boolean).join(" ");

/** Months since the year 0, of a date written YYYY-MM-DD. */
export const monthNumber = (date: string) => 12 * Number(date.slice(0, 4)) + Number(date.slice(5, 7)) - 1;

/** The first and last month of a period that has a year, counted as `monthNumber` does. */
export const monthsOf = ({ year = 0, month }: Period): [number, number] => [
  12 * year + (month ?? 1) - 1,
  12 * year + (month ?? 12) - 1,
];

/** Each month from one period to another, or each year, with both ends. A long span is sampled evenly. */
export function periodsBetween(from: Period, to: Period): Period[] {
  const monthly = !!from.month && !!to.month;
  const wraps = (from.month ?? 0) > (to.month ?? 0);
  const years = [from.year ?? (to.year ?? 0) - Number(wraps), to.year ?? (from.year ?? 0) + Number(wraps)];
  const [first = 0, last = 0] = [from, to].map(
    ({ month = 1 }, at) => (years[at] ?? 0) * (monthly ? 12 : 1) + (monthly ? month - 1 : 0),
  );
  const count = Math.min(MOST_STEPS, last - first + 1);
  if (count < 2) return [];
  return Array.from({ length: count }, (_, step) => {
    const at = first + Math.round((step * (last - first)) / (count - 1));
    if (!monthly) return { year: at };
    return { month: (((at % 12) + 12) % 12) + 1, year: from.year || to.year ? Math.floor(at / 12) : undefined };
  });
}
