import { expect, test } from "vitest";
import { auditRun, ResearchOrchestrator, replayRun } from "../../index.js";
import { columnOrder } from "../../lib/results/readable/column-order.js";
import { answerParts } from "../../lib/text/answer-marks.js";
import { blocksOf } from "../../server/page/app/quotes/text-blocks.js";
import { sortRows } from "../../server/page/app/runs/sort-rows.js";
import { articles, corpusFile } from "../support/runs.js";
import { scratch } from "../support/scratch.js";

function sorted(cells: string[], direction: "ascending" | "descending" = "ascending") {
  const order = columnOrder(cells);
  const rows = cells.map((text, at) => [{ spans: [{ text: "row" }] }, { spans: [{ text }], order: order[at] }]);
  return sortRows(rows, { column: 1, direction }, "en").map(([, cell]) => cell.spans[0].text);
}

test.each([
  [["-£300", "£950", "£13,200", "about £2.1 million", "not stated", ""]],
  [["(1,200)", "0.25", "0.5", "3"]],
  [["45 days", "three months", "1 year"]],
  [["30 April 2024", "2024-11-02", "March 3, 2025"]],
  [["December 2019", "February 2020", "April 2020"]],
  [["9,000円", "1.2万円", "3億円"]],
  [["Annex 2", "Annex 10", "Lease", "Minutes", "Policy"]],
])("a column is sorted as %j", (cells) => {
  expect(sorted(cells.toReversed())).toEqual(cells);
});

test("empty cells stay last in a descending sort, and a row without a name moves with the one above", () => {
  expect(sorted(["", "9", "10"], "descending")).toEqual(["10", "9", ""]);
  const rows = ["Price", "", "Noise"].map((text) => [{ spans: [{ text }] }]);
  expect(sortRows(rows, { column: 0, direction: "ascending" }, "en")).toEqual([rows[2], rows[0], rows[1]]);
});

test("a mark within a quote of a plain answer is no citation", () => {
  const parts = answerParts("Yes. [C1]\n“Fares fell [C2] in May.” (Post)", ["Fares fell [C2]\nin May."]);
  expect(parts).toEqual([
    { text: "Yes." },
    { text: "C1", claim: "C1" },
    { text: "\n“Fares fell [C2] in May.” (Post)" },
  ]);
});

test("a stored text is read as headings, paragraphs, items, code and tables", () => {
  const text =
    "## Fees\n\nOne line\nand its rest.\n- An item\n\n---\n\nDepot: Leeds; Staff: 92\n\nDepot: Hull; Staff: 8\n\n```\n# kept\n```\nDate: today";
  const words = ({ start, end }) => text.slice(start, end);
  const read = blocksOf(text).map((block) =>
    block.kind === "table"
      ? block.rows.map((row) => row.map(({ value }) => words(value)))
      : `${block.kind} ${words(block.words)}`,
  );
  expect(read).toEqual([
    "heading Fees",
    "paragraph One line\nand its rest.",
    "item An item",
    [
      ["Leeds", "92"],
      ["Hull", "8"],
    ],
    "code # kept",
    "paragraph Date: today",
  ]);
});

const FERRY = "The Tarn ferry reduces commuting time.";
const WORKFLOWS = {
  run: { goal: "Does the Tarn ferry reduce commuting time?" },
  verify: { claims: [FERRY] },
  table: { questions: ["How much is the fare?"], each: "document" },
};

test.each(Object.keys(WORKFLOWS))("%s tells a provisional answer before it writes, and is replayed", async (name) => {
  const events = [];
  const sources = [corpusFile(articles(`${FERRY} The fare is £3.`, `Timings show that t${FERRY.slice(1)}`))];
  const settings = { sources, out: scratch(), no_models: true, depth: "quick" as const };
  const orchestrator = new ResearchOrchestrator({ settings, onEvent: (event) => events.push(event) });
  const { folder, answer } = await orchestrator[name](WORKFLOWS[name]);
  const writing = events.findIndex(({ type, phase }) => type === "phase_started" && phase === "4");
  const told = events.slice(0, writing).filter(({ type }) => type === "provisional");
  expect(told.length).toBeGreaterThan(1);
  expect(told.at(-1).answer).toBe(answer.replace(/^\[C\d\] | \[C\d\]/gm, ""));
  expect([(await auditRun(folder)).problems, (await replayRun(folder)).problems]).toEqual([[], []]);
});
