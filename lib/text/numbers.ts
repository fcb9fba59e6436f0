import { FOOTNOTE_MARK } from "./sentences.js";

export interface Quantity {
  value: number;
  /** "%", a currency sign, "year", or the start of the word that follows. */
  unit: string;
  /** The value of its last significant digit: 100 for 1,200. */
  step: number;
  /** The number as it is written, with its currency and scale. */
  text: string;
}

const SCALES: Record<string, number> = {
  thousand: 1e3,
  million: 1e6,
  billion: 1e9,
  trillion: 1e12,
  千: 1e3,
  万: 1e4,
  億: 1e8,
  亿: 1e8,
  兆: 1e12,
};
/** After a currency only: "5m" alone is as likely a length. */
const SHORT_SCALES: Record<string, number> = { k: 1e3, m: 1e6, mn: 1e6, b: 1e9, bn: 1e9, t: 1e12, tn: 1e12, trn: 1e12 };
// Digits that are part of a name, as in B12 or Type-2, or that give the day of a month, are no quantity.
const NUMBER =
  /(([$€£¥])?(?<![A-Za-z\d]|[A-Za-z]-|\d[.,])(?!(?<=\b(?:Jan|Feb|March|April|May|June|July|Aug|Sept|Oct|Nov|Dec)(?:uary|ruary|ust|ember|ober|\.)? )\d{1,2}\b(?![,.]\d))(\d{1,3}(?:,\d{3})+|\d+)(\.\d+)?(?: ?[×x] ?10(?:\^\(?|\(|(?=[-−]))([-−+]?\d{1,3})\)?)?(?:[\s-]?(thousand|million|billion|trillion|[千万億亿兆]))?)\s?[\s-]?(%|per ?cent|パーセント|割|[A-Za-z]{1,4}|\p{L})?/giu;

const WORDS = "one two three four five six seven eight nine ten eleven twelve".split(" ");
const SPELLED = new RegExp(`\\b(?:${WORDS.join("|")})\\b`, "gi");
const SPELLED_WITH_SCALE = new RegExp(`${SPELLED.source}(?= (?:thousand|million|billion|trillion|per ?cent))`, "gi");

/** With `spelled`, a small number in words counts too, which in running text is often no quantity. */
export function numbersIn(text: string, { spelled = false } = {}): Quantity[] {
  return [
    ...text
      .replace(/(?<=10)(?=[⁻⁰¹²³⁴-⁹])/gu, "^")
      .normalize("NFKC")
      .replace(FOOTNOTE_MARK, "")
      .replace(spelled ? SPELLED : SPELLED_WITH_SCALE, (word) => String(WORDS.indexOf(word.toLowerCase()) + 1))
      .matchAll(NUMBER),
  ].map(([, text = "", currency, whole = "", fraction = "", exponent = "0", scale = "", after = ""]) => {
    const word = after.toLowerCase();
    const factor =
      (SCALES[scale.toLowerCase()] ?? (currency ? SHORT_SCALES[word] : 1) ?? 1) *
      10 ** Number(exponent.replace("−", "-")) *
      (after === "割" ? 10 : 1);
    const digits = whole.replaceAll(",", "");
    const places = fraction ? 1 - fraction.length : digits.length - Math.max(1, digits.replace(/0+$/, "").length);
    const figure = { value: Number(digits + fraction) * factor, step: 10 ** places * factor, text };
    if (/^(%|per ?cent|パーセント|割)$/.test(word)) return { ...figure, unit: "%" };
    const isYear = !currency && !scale && !fraction && /^(19|20)\d\d$/.test(whole);
    return { ...figure, unit: currency ?? (isYear ? "year" : word) };
  });
}

/** A percentage or an amount of money, as opposed to a count of something. */
export const isMeasure = ({ unit }: Pick<Quantity, "unit">) => /^[%$€£¥]$/.test(unit);

/** Sources round: 26.4% and 26% are one figure. Years are exact. */
export function isSameFigure(a: Quantity, b: Quantity): boolean {
  if ((a.unit === "%") !== (b.unit === "%")) return false;
  return Math.abs(a.value - b.value) <= (a.unit === "year" ? 0 : 0.02 * Math.max(a.value, b.value));
}
