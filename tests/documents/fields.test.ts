import { describe, expect, it } from "vitest";
import { jsonLines } from "../support/scratch.js";
import { readFile } from "./read-file.js";
import { zip } from "./zip-file.js";

const corpusOf = (rows) => jsonLines(rows.map((row) => ({ text: "Text.", ...row })));

describe("a column of dates", () => {
  it.each([
    [
      ["03/04/2025", "15/04/2025"],
      ["2025-04-03", "2025-04-15"],
    ],
    [
      ["03/04/2025 10:00", "4/15/2025 9:00", "1 May 2025"],
      ["2025-03-04", "2025-04-15", "2025-05-01"],
    ],
    [
      ["03.04.2025", "2025-04-15", "04.04.2025", "31.02.2025"],
      [null, "2025-04-15", "2025-04-04", null],
    ],
    [
      ["03/04/2025", "15/04/2025", "04/16/2025"],
      [null, "2025-04-15", "2025-04-16"],
    ],
  ])("%j is read as a whole", async (dates, days) => {
    const table = `date,text\n${dates.map((date) => `${date},Text.\n`).join("")}`;
    for (const file of [readFile("c.csv", table), readFile("c.jsonl", corpusOf(dates.map((date) => ({ date }))))]) {
      const { documents, notices } = await file;
      expect(documents.map(({ publishedAt }) => publishedAt)).toEqual(days);
      expect(notices.length > 0).toBe(days.includes(null));
    }
  });

  it("ends with its file in a zip", async () => {
    const files = { "a.csv": "date,text\n15/04/2025,A.\n03/04/2025,B.\n", "b.csv": "date,text\n03/04/2025,C.\n" };
    const { documents, notices } = await readFile("c.zip", zip(files));
    expect(documents.map(({ publishedAt }) => publishedAt)).toEqual(["2025-04-15", "2025-04-03", null]);
    expect(notices).toEqual([expect.stringContaining("c.zip/b.csv, line 2")]);
  });
});

it("passes wrong fields by, with one notice for each kind", async () => {
  const rows = [
    { tier: "E", title: ["A", ["B"]], bias_flags: ["paid", "vendor"] },
    { tier: "gold", date: "01/02/2024" },
    { tier: "F", date: "2023-02-30" },
  ];
  const { documents, notices } = await readFile("c.jsonl", corpusOf(rows));
  expect(documents).toMatchObject([{ tier: null, title: null, biasFlags: ["vendor"] }, { publishedAt: null }, {}]);
  expect(notices).toEqual([
    'c.jsonl, line 1: title ["A","…"] is a list or an object, and is not used.',
    'c.jsonl, line 1: tier "E" is not one of S, A, B, C, D, and is not used, nor are 2 more like it.',
    expect.stringContaining('line 1: bias_flags "paid" is not one of sponsored'),
    'c.jsonl, line 2: date "01/02/2024" can be read day first or month first, and is not used.',
    'c.jsonl, line 3: date "2023-02-30" names no day, and is not used.',
  ]);
});

describe("a broken line", () => {
  it("is passed by", async () => {
    expect(await readFile("c.jsonl", '{"text": "A\n{"text": "B."}\n{"body": "C."}')).toMatchObject({
      documents: [{ text: "B.", location: "c.jsonl:2" }],
      notices: ['c.jsonl: Line 1 is not a JSON object with a "text" string, and is not read, nor is 1 more like it.'],
    });
  });

  it.each([
    ['{"body": "A."}\n{', 'line 1: there is no "text" field'],
    ['[\n{"text": "A."},\n{"text": "B."}\n]', "starts a JSON array"],
  ])("refuses a file with nothing else: %j", (content, cause) =>
    expect(readFile("c.jsonl", content)).rejects.toThrow(cause),
  );
});
