import { dot, fitted, line, type Picture, type Shape, type Tone, WIDTH, widthOf, words } from "./picture.js";

export interface Voice {
  outlet: string;
  /** YYYY-MM-DD. */
  date: string | null;
  /** What it says: a side, or an answer. */
  side: string;
  tone: Tone;
}

const [ROW_HEIGHT, GAP, OUTLET_ROOM, SIDE_ROOM] = [17, 10, 185, 85];

/** A row for each source, in the order given, with a dot at its date on one shared scale. */
export function drawTimeLine(voices: readonly Voice[], undated: string): Pick<Picture, "width" | "height" | "shapes"> {
  const rows = voices.map((voice) => ({
    ...voice,
    outlet: fitted(voice.outlet, OUTLET_ROOM),
    side: fitted(voice.side, SIDE_ROOM),
  }));
  const outletsAt = Math.max(...rows.map(({ side }) => widthOf(side))) + GAP;
  const left = outletsAt + Math.max(...rows.map(({ outlet }) => widthOf(outlet))) + GAP;
  const right = WIDTH - 5;
  const dates = rows.flatMap(({ date }) => date ?? []).sort();
  const [first = "", last = ""] = [dates[0], dates.at(-1)];
  const xOf = (date: string) =>
    left + ((right - left) * (Date.parse(date) - Date.parse(first))) / (Date.parse(last) - Date.parse(first));
  const axis = ROW_HEIGHT * (rows.length + 0.5);

  const shapes = rows.flatMap(({ outlet, date, side, tone }, index): Shape[] => {
    const y = ROW_HEIGHT * (index + 0.5);
    const named = [words([0, y + 3.3], side, tone), words([outletsAt, y + 3.3], outlet, "ink")];
    if (!date) return [...named, words([left, y + 3.3], undated, "soft")];
    const x = xOf(date);
    const isLate = x + 8 + widthOf(date) > WIDTH;
    return [
      line([x, y], [x, axis], "line"),
      ...named,
      dot([x, y], tone),
      words([isLate ? x - 8 : x + 8, y + 3.3], date, "soft", isLate ? "end" : "start"),
    ];
  });
  const marks = rows.flatMap(({ date, tone }) =>
    date ? line([xOf(date), axis - 3], [xOf(date), axis + 3], tone, 1.5) : [],
  );
  // Stems go first, so that none is drawn over a later row's words.
  const [stems, rest] = [shapes.filter(({ kind }) => kind === "line"), shapes.filter(({ kind }) => kind !== "line")];
  return {
    width: WIDTH,
    height: axis + 6,
    shapes: [...stems, line([left - 4, axis], [WIDTH, axis], "soft"), ...marks, ...rest],
  };
}
