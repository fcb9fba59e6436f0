import { parseHTML } from "linkedom";
import { beforeAll, describe, expect, test } from "vitest";
import { WIDTH, widthOf } from "../../lib/results/pictures/picture.js";
import { picturesOf } from "../../lib/results/pictures/pictures.js";
import { parseMarkdown, renderTokens } from "../../lib/results/reports/html/parse-markdown.js";
import { withPictures } from "../../lib/results/reports/html/place-pictures.js";
import { loadTemplates } from "../../lib/results/reports/templates.js";

let say: Awaited<ReturnType<typeof loadTemplates>>["say"];
beforeAll(async () => {
  say = (await loadTemplates("en", undefined)).say;
});

const of = (kind, picture) => picture.shapes.filter((shape) => shape.kind === kind);
const textsOf = (picture) => of("text", picture).map(({ text }) => text);
const NOTHING = { claims: [], evidence: [], sources: [], gaps: [], conclusion: undefined };

function expectWithinFrame(picture) {
  for (const { x, y, text, anchor } of of("text", picture)) {
    const left = x - widthOf(text) * { start: 0, middle: 0.5, end: 1 }[anchor];
    expect([text, left >= 0, left + widthOf(text) <= WIDTH, y > 0, y < picture.height]).toEqual([
      text,
      ...Array(4).fill(true),
    ]);
  }
}

describe("a figure over time", () => {
  function chartOf(...shorts) {
    const parts = shorts.map((short, at) => ({ short, claim_ids: short ? [`id${at}`] : [], alternatives: [] }));
    const claims = shorts.map((_, at) => ({ claim_id: `id${at}`, label: `C${at + 1}`, answer: "given" }));
    const gaps = shorts.map((_, at) => ({ period: `September ${2010 + at}` }));
    return picturesOf({ ...NOTHING, claims, gaps, conclusion: { parts } }, say)[0];
  }
  /** Of each point above the axis, as a share of the first one's. */
  function heightsOf(chart) {
    const heights = of("circle", chart).map(({ y }) => of("line", chart)[0].y1 - y);
    return heights.map((height) => Number((height / heights[0]).toFixed(3)));
  }

  test("is drawn to scale from zero, however its sources write it", () => {
    expect(heightsOf(chartOf("4 percent", "10%", "6 per cent"))).toEqual([1, 2.5, 1.5]);
    expect(heightsOf(chartOf("$800,000", "$1.2 million", "$2bn"))).toEqual([1, 1.5, 2500]);
    expect(heightsOf(chartOf("200 staff", "300"))).toEqual([1, 1.5]);
    expect(heightsOf(chartOf("2%", "-3%", "minus 1 percent", "−4%"))).toEqual([1, -1.5, -0.5, -2]);
  });

  test("has no line across a period with no figure", () => {
    const chart = chartOf("4%", null, "6%", "7%");
    expect(of("line", chart).filter(({ tone }) => tone === "figure")).toHaveLength(1);
    expect(textsOf(chart)).toContain("Not found");
    expect(chart.labels).toEqual(["C1", "C3", "C4"]);
  });

  test.for([
    ["4%", null],
    ["4%", "6 million"],
    ["$4", "€6"],
    ["4 tonnes", "6 litres"],
    ["4%", "between 5 and 7 percent", "6%"],
    ["4%", "higher", "6%"],
  ])("is not drawn from %s and %s", (shorts) => expect(chartOf(...shorts)).toBeUndefined());

  test("keeps twelve periods within its frame, with figures shortened and never cut", () => {
    const chart = chartOf(...Array.from({ length: 12 }, (_, at) => `${1200 + 10 * at} thousand visitors`));
    expectWithinFrame(chart);
    expect(textsOf(chart)).toEqual(expect.arrayContaining(["1.2M", "1.31M", "Sep", "2021"]));
  });
});

describe("a dispute", () => {
  function pictures(voices, status = "CONTESTED") {
    const claims = [{ claim_id: "id", label: "C1", statement: "It <b>lasts</b>.", status, headline: true }];
    const sources = voices.map(([, publisher, published_at], at) => ({ source_id: at, publisher, published_at }));
    const evidence = voices.map(([stance, , , cluster], at) => ({
      ...{ claim_id: "id", source_id: at, stance, cluster_id: cluster ?? `k${at}`, quote: "Words." },
      ...{
        counted: true,
        kind: "finding",
        quality_score: 0.9 - at / 100,
        certainty: 1,
        freshness: 1,
        origin: null,
        tier: "A",
        bias_flags: [],
      },
    }));
    return picturesOf({ ...NOTHING, claims, sources, evidence }, say);
  }
  const VOICES = [
    ["refutes", "Late <script>", "2024-01-11"],
    ["supports", "Undated", null],
    ["supports", "Early", "2024-01-01", "same"],
    ["supports", "Reprint", "2024-01-02", "same"],
    ["supports", "Middle", "2024-01-03"],
  ];

  test("shows each independent source once, in order of time and to scale", () => {
    const [picture] = pictures(VOICES);
    expect(picture.description).toBe(
      "2024-01-01, Early: For; 2024-01-03, Middle: For; 2024-01-11, Late <script>: Against; undated, Undated: For",
    );
    const [first, middle, last] = of("circle", picture).map(({ x }) => x);
    expect((middle - first) / (last - first)).toBeCloseTo(0.2);
  });

  test("keeps its smaller side when it is cut, and says that it is", () => {
    const many = Array.from({ length: 14 }, (_, at) => ["supports", "長い名前の新聞".repeat(9), `2020-02-${10 + at}`]);
    const [picture] = pictures([...many, ["refutes", "Lone", "2021-01-01"]]);
    expect(textsOf(picture)).toContain("Lone");
    expect(picture.caption).toContain("10 of 15");
    expectWithinFrame(picture);
  });

  test("is not drawn with one side, with one date, or once it is settled", () => {
    expect(pictures(VOICES.slice(1))).toEqual([]);
    expect(pictures(VOICES.slice(0, 2))).toEqual([]);
    expect(pictures(VOICES, "REFUTED")).toEqual([]);
  });

  test("stands once in the page, after the whole block that first cites it, and its words stay text", () => {
    const markdown = "Before [C12](#c12).\n\n- One [C1](#c1)\n- Two\n\nAgain [C1](#c1).";
    const html = renderTokens(withPictures(parseMarkdown(markdown), pictures(VOICES)));
    const { document } = parseHTML(`<main>${html}</main>`);
    expect([...document.querySelector("main").children].map(({ localName }) => localName)).toEqual([
      "p",
      "ul",
      "figure",
      "p",
    ]);
    expect(document.querySelector("script, b")).toBeNull();
    expect(document.querySelector("svg").textContent).toContain("Late <script>");
  });
});
