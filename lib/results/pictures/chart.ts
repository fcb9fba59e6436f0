import { dot, line, type Picture, type Shape, WIDTH, widthOf, words } from "./picture.js";

export interface ChartPoint {
  period: string;
  /** Absent where the sources give no figure. */
  figure?: { value: number; text: string; shortText: string; disputed: boolean } | undefined;
}

const [TOP, PLOT_HEIGHT, LINE_HEIGHT] = [22, 110, 12];

/** A period too wide for its column is set in two lines, its year below a short month. */
function periodLines(period: string, room: number): string[] {
  if (widthOf(period) <= room) return [period];
  return period.split(" ").map((word) => (widthOf(word) <= room || /\d/.test(word) ? word : word.slice(0, 3)));
}

/** A figure at each period, on a scale that includes zero. No line crosses a period that has no figure. */
export function drawChart(
  points: readonly ChartPoint[],
  missing: string,
): Pick<Picture, "width" | "height" | "shapes"> {
  const values = points.flatMap(({ figure }) => figure?.value ?? []);
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const column = (WIDTH - 20) / points.length;
  const yOf = (value: number) => TOP + (PLOT_HEIGHT * (high - value)) / (high - low || 1);
  const xOf = (index: number) => 20 + column * (index + 0.5);
  const foot = TOP + PLOT_HEIGHT + (low < 0 ? 30 : 15);
  const isRoomy = points.every(({ figure }) => widthOf(figure?.text ?? "") <= column);
  const names = points.map(({ period }) => periodLines(period, column - 4));

  const joins = points.flatMap(({ figure }, index) => {
    const next = points[index + 1]?.figure;
    return figure && next
      ? line([xOf(index), yOf(figure.value)], [xOf(index + 1), yOf(next.value)], "figure", 1.75)
      : [];
  });
  const marks = points.flatMap(({ figure }, index): Shape[] => {
    const x = xOf(index);
    if (!figure) return [words([x, yOf(0) - 6], widthOf(missing) <= column ? missing : "–", "soft", "middle")];
    const y = yOf(figure.value);
    const beside = [index - 1, index + 1].flatMap((at) => points[at]?.figure?.value ?? []);
    // The words go on the side that the line leaves free, unless the axis is there.
    const isDip = beside.reduce((rise, value) => rise + value - figure.value, 0) > 0;
    const below = isDip && (figure.value < 0 || yOf(0) - y > 20);
    return [
      dot([x, y], "figure", figure.disputed),
      words([x, below ? y + 16 : y - 9], isRoomy ? figure.text : figure.shortText, "ink", "middle"),
    ];
  });
  return {
    width: WIDTH,
    height: foot + LINE_HEIGHT * (Math.max(...names.map(({ length }) => length)) - 1) + 6,
    shapes: [
      line([16, yOf(0)], [WIDTH, yOf(0)], "soft"),
      words([10, yOf(0) + 3], "0", "soft", "end"),
      ...names.flatMap((lines, index) =>
        lines.map((name, row) => words([xOf(index), foot + row * LINE_HEIGHT], name, "soft", "middle")),
      ),
      ...joins,
      ...marks,
    ],
  };
}
