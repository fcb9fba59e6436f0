import type { PartConclusion } from "../../schemas/conclusion.js";
import type { Gap } from "../../schemas/logs.js";
import { rankBy, unique } from "../lists.js";
import { numbersIn } from "../text/numbers.js";
import { type PageTools, viewFact } from "./fact-view.js";
import { escapeMarkdown } from "./markdown.js";

export type Part = PartConclusion & Pick<Gap, "subject" | "aspect" | "period">;

const row = (cells: readonly string[]) => `| ${cells.join(" | ")} |`;
const rule = (columns: number) => `|${"---|".repeat(columns)}`;

/** A figure at each of its dates, under a line on how it moved. */
export function viewSeries(parts: readonly Part[], tools: PageTools) {
  const { say } = tools;
  const points = parts.map((part) => ({
    ...viewFact(part, false, tools),
    period: escapeMarkdown(part.period ?? ""),
    figure: numbersIn(part.short ?? "")[0],
  }));
  const known = points.filter(({ short }) => short);
  const [first, last] = [known[0], known.at(-1)];
  const comparable = known.every(({ figure }) => figure && figure.unit === first?.figure?.unit);
  const [peak, trough] = [1, -1].map((sign) => {
    const [extreme] = rankBy(comparable ? known : [], ({ figure }) => sign * (figure?.value ?? 0));
    return extreme !== first && extreme !== last && extreme;
  });
  return {
    head: known.length > 1 ? say("series.span", { first, last, peak, trough }) : "",
    lines: points.map(
      ({ period, short, backing, cite }) => `${period}: ${short ? `${short}. ${backing}. ${cite}` : say("not_found")}`,
    ),
    rows: [
      say("series.head"),
      rule(3),
      ...points.map(({ period, short, backing, cite }) =>
        row(short ? [period, short, `${backing} ${cite}`] : [period, say("not_found"), ""]),
      ),
    ],
  };
}

/** A column for each thing compared, and rows for each aspect. */
export function viewComparison(parts: readonly Part[], { viewsOf, say }: PageTools): string[] {
  const subjects = unique(parts.map(({ subject = "" }) => subject));
  const rows = unique(parts.flatMap(({ aspect }) => aspect ?? [])).flatMap((aspect) => {
    const cells = subjects.map((subject) =>
      viewsOf(parts.find((part) => part.subject === subject && part.aspect === aspect)?.claim_ids ?? []),
    );
    return Array.from({ length: Math.max(1, ...cells.map(({ length }) => length)) }, (_, at) =>
      row([
        at === 0 ? `**${escapeMarkdown(aspect)}**` : "",
        ...cells.map((own) => own[at]?.line ?? (at === 0 ? say("not_found") : "")),
      ]),
    );
  });
  return rows.length > 0 ? [row(["", ...subjects.map(escapeMarkdown)]), rule(subjects.length + 1), ...rows] : [];
}
