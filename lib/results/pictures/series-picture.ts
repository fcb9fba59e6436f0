import { unique } from "../../platform/lists.js";
import type { Say } from "../../platform/templates/wording.js";
import { isMeasure, numbersIn } from "../../text/numbers.js";
import { drawChart } from "./chart.js";
import type { Picture } from "./picture.js";
import type { PicturedRun } from "./pictured-run.js";

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** The one figure that an answer gives. A range or a pair has no one place on a scale. */
function figureIn(short: string) {
  const [figure, ...more] = numbersIn(short).filter(({ unit }) => unit !== "year");
  if (!figure || more.length > 0) return undefined;
  const isNegative = /(?:^|[\s(])(?:[-−–▲]|minus |negative |マイナス|负)[$€£¥]?\d/i.test(short);
  const value = isNegative ? -figure.value : figure.value;
  const { unit } = figure;
  const worded = (number: string) => (unit === "%" ? `${number}%` : isMeasure(figure) ? unit + number : number);
  const sign = isNegative ? "−" : "";
  return {
    value,
    unit,
    text: unit === "%" ? sign + worded(figure.text) : short,
    shortText: sign + worded(COMPACT.format(figure.value)),
  };
}

/** A chart of a question about a figure over time, if its answers are at least two figures of one kind. */
export function seriesPicture({ conclusion, gaps, claims }: PicturedRun, say: Say): Picture[] {
  const parts = (conclusion?.parts ?? []).flatMap((part, index) => {
    const period = gaps[index]?.period;
    return period ? { ...part, period, figure: part.short ? figureIn(part.short) : undefined } : [];
  });
  const answered = parts.filter(({ short }) => short);
  const figures = answered.flatMap(({ figure }) => figure ?? []);
  // A count may leave out what it counts, but a share or a sum of money never does.
  const units = unique(figures.map(({ unit }) => unit)).filter((unit) => unit !== "" || figures.some(isMeasure));
  if (figures.length < 2 || figures.length < answered.length || units.length > 1) return [];

  const points = parts.map(({ period, figure, strength }) => ({
    period,
    figure: figure && { ...figure, disputed: strength === "disputed" },
  }));
  const ids = answered.flatMap(({ claim_ids }) => claim_ids);
  return [
    {
      labels: claims.flatMap(({ claim_id, label }) => (ids.includes(claim_id) ? label : [])),
      caption: say("picture.series", {
        first: parts[0]?.period,
        last: parts.at(-1)?.period,
        disputed: points.some(({ figure }) => figure?.disputed),
      }),
      description: parts.map(({ period, short }) => `${period}: ${short ?? say("not_found")}`).join("; "),
      ...drawChart(points, say("not_found")),
    },
  ];
}
