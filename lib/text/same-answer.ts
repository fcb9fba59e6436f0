import { isMeasure, numbersIn, type Quantity } from "./numbers.js";
import { periodsIn, withoutPeriods } from "./periods.js";
import { coverage, termsOf } from "./terms.js";

/** Sources round a figure by up to this share, as "$2 trillion" for 2.2. */
const ROUNDING = 0.12;

/** Under this, a final zero is no sign of rounding: a price of 40 is not one of 44. */
const ROUNDED_FROM = 100;

const stepOf = ({ value, step }: Quantity) => (value < ROUNDED_FROM ? Math.min(step, 1) : step);

/** Whether the second figure, cut or rounded to the digits that the first gives, is the first. */
function rounds(first: Quantity, second: Quantity): boolean {
  const [short, long, step, finer] = [first.value, second.value, stepOf(first), stepOf(second)];
  const gap = Math.abs(short - long);
  return gap < 1e-9 * Math.abs(long) || gap === 0 || (finer < step && gap < step && gap <= ROUNDING * Math.abs(long));
}

const differInUnit = (a: Quantity, b: Quantity) =>
  a.unit !== b.unit && ([a, b].every(isMeasure) || [a, b].some(({ unit }) => unit === "%"));

const isSameQuantity = (a: Quantity, b: Quantity) => !differInUnit(a, b) && (rounds(a, b) || rounds(b, a));

function dateIn(answer: string) {
  const periods = periodsIn(`in ${answer}`);
  if (periods.length === 0) return undefined;
  const month = periods.find((period) => period.month)?.month;
  const day = month && /(?<!\d)\d{1,2}(?!\d)/.exec(answer)?.[0];
  return { month, day: Number(day) || undefined, year: periods.find((period) => period.year)?.year };
}

/** How two answers to one question stand: they are one answer, they cannot both be right, or they are not comparable. */
export function compareAnswers(a: string, b: string): "same" | "conflicting" | "unlike" {
  const [figureA, figureB] = [a, b].map((answer) => numbersIn(withoutPeriods(answer), { spelled: true })[0]);
  const [dateA, dateB] = [dateIn(a), dateIn(b)];
  if (figureA && figureB && !(dateA?.month && dateB?.month))
    return isSameQuantity(figureA, figureB) ? "same" : differInUnit(figureA, figureB) ? "unlike" : "conflicting";
  if (dateA && dateB) {
    const shared = (["year", "month", "day"] as const).filter((field) => dateA[field] && dateB[field]);
    return shared.length === 0
      ? "unlike"
      : shared.every((field) => dateA[field] === dateB[field])
        ? "same"
        : "conflicting";
  }
  const [termsA, termsB] = [termsOf(a), termsOf(b)];
  const shared = Math.max(coverage(termsA, termsB), coverage(termsB, termsA));
  if (shared === 1 || a.toLowerCase() === b.toLowerCase()) return "same";
  const areNames = [a, b].every((answer) => /^(?:the )?\p{Lu}/u.test(answer));
  return shared === 0 && areNames && !figureA && !figureB && !dateA && !dateB ? "conflicting" : "unlike";
}
