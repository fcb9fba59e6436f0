import forms from "../../text/data/questions.json" with { type: "json" };
import { isMeasure, numbersIn, type Quantity } from "../../text/numbers.js";

/** A bare number this many times larger or smaller than the bound counts something else. */
const FARTHEST = 1000;

/** A question's "more than 10 percent", which code compares and a model cannot. */
export interface Bound {
  /** The question with a figure in the bound's place. */
  with(figure: Quantity): string;
  isMetBy(figure: Quantity): boolean;
  /** A count under the bound may be a part, or an earlier total. */
  mayBePart(figure: Quantity): boolean;
  /** The figures of a text that it can be held against. */
  figuresIn(text: string): Quantity[];
}

export function boundIn(question: string): Bound | undefined {
  for (const limit of numbersIn(question).filter(({ unit }) => unit !== "year")) {
    const lead = question.slice(0, question.indexOf(limit.text));
    const side = (["below", "above"] as const).find((name) =>
      new RegExp(`\\b(?:${forms.bounds[name]}) $`, "i").test(lead),
    );
    if (!side) continue;
    const comparator = new RegExp(`\\b(?:${forms.bounds[side]}) $`, "i");
    const isAlike = ({ unit, value }: Quantity) =>
      isMeasure(limit)
        ? unit === limit.unit
        : !isMeasure({ unit }) && unit !== "year" && Math.max(value / limit.value, limit.value / value) < FARTHEST;
    return {
      with: ({ text }) => lead.replace(comparator, "") + text + question.slice(lead.length + limit.text.length),
      isMetBy: ({ value }) => (side === "above" ? value > limit.value : value < limit.value),
      mayBePart: ({ value }) => !isMeasure(limit) && value < limit.value,
      // A quote that gives the bound's own figure is left to the models, which can read its "more than".
      figuresIn: (text) => numbersIn(text).filter((figure) => isAlike(figure) && figure.value !== limit.value),
    };
  }
  return undefined;
}
