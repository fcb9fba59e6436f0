import type { ReportCell } from "../../../../schemas/api/report.js";

type Row = ReportCell[];

export interface Sorting {
  column: number;
  direction: "ascending" | "descending";
}

const wordsOf = (cell: ReportCell | undefined) => cell?.spans.map(({ text }) => text).join("") ?? "";

/** A row with no name goes on with the one above, and moves with it. */
function groupsOf(rows: readonly Row[]): Row[][] {
  const groups: Row[][] = [];
  for (const row of rows) {
    if (wordsOf(row[0]) || groups.length === 0) groups.push([]);
    groups.at(-1)?.push(row);
  }
  return groups;
}

/** In either direction, amounts and dates come first, then words, then empty cells. */
export function sortRows(rows: readonly Row[], { column, direction }: Sorting, language: string): Row[] {
  const { compare } = new Intl.Collator(language, { numeric: true });
  const sign = direction === "ascending" ? 1 : -1;
  return groupsOf(rows)
    .map((group) => {
      const cell = group[0]?.[column];
      const words = wordsOf(cell);
      return { group, words, order: cell?.order ?? 0, rank: cell?.order !== undefined ? 0 : words ? 1 : 2 };
    })
    .sort((a, b) => a.rank - b.rank || sign * (a.order - b.order || compare(a.words, b.words)))
    .flatMap(({ group }) => group);
}
