import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { auditRun, ResearchOrchestrator, replayRun } from "../../index.js";
import { backingOf } from "../../lib/engines/answers/backing.js";
import { researchWithKeptModels } from "../support/kept-models.js";
import { articles, corpusFile } from "../support/runs.js";
import { scratch } from "../support/scratch.js";

const events = [];
const research = researchWithKeptModels((event) => events.push(event));
const firstPage = ({ report }) => report.split("\n---\n")[0];
const on = (published_at, text) => ({ published_at, text });

describe("a table", () => {
  const table = (request, sources) =>
    new ResearchOrchestrator({ settings: { sources, out: scratch(), require_models: true } }).table(request);
  const shorts = ({ table }) => table.rows.map(({ cells }) => cells.map(({ short }) => short));

  test("reads a form's lines under their headings, and leaves empty what a document does not say", async () => {
    const folder = scratch({
      "a.txt":
        "Erik Lindqvist\nEmail: erik@lindqvist.example\n\nI am a backend developer and have worked in software for 12 years. I currently work at Fjordbank, where I lead the payments team. Before that I was at Telemark AB.\n\nI studied computer science at Uppsala University. I write Java and Go every day. I have never used Python.",
      "b.md": "# Picnic\n\nThe picnic is on 12 July in Castle Park.",
    });
    const questions = ["What is the candidate's name?", "Where did the candidate study?"];
    expect(shorts(await table({ questions, each: "document" }, [folder]))).toEqual([
      ["Erik Lindqvist", "Uppsala University"],
      [null, null],
    ]);
  });

  test("gives a named row no other row's answer, and confirms what two sources say", async () => {
    const corpus = corpusFile(
      articles(
        "The Tarn barrier cost $2.2 billion to build. The Ellery barrier cost $900 million.",
        "Taxpayers paid $2.2 billion for the Tarn barrier, which has been closed twice.",
      ),
    );
    const each = ["Tarn", "Ellery", "Zebra"];
    const result = await table({ questions: ["How much did the {} barrier cost?"], each }, [corpus]);
    expect(shorts(result)).toEqual([["$2.2 billion"], ["$900 million"], [null]]);
    expect(result.table.rows.map(({ cells }) => cells[0].strength)).toEqual(["confirmed", "stated", "none"]);
    expect((await replayRun(result.folder)).problems).toEqual([]);
  });
});

describe("a fact", () => {
  test.each([
    "The Wray bypass did not cost $70 million, the auditor found.",
    "Construction of the Wray bypass never cost the county $70 million.",
  ])("is disputed by a source that would deny it: %s", async (denial) => {
    const run = await research(
      "How much did the Wray bypass cost?",
      articles("The Wray bypass cost $70 million.", denial),
    );
    expect(run.result.answer).toMatch(/^\$70 million\. Sources disagree: 1 for, 1 against/);
    expect(firstPage(run)).toContain(`**Against**\n\n- “${denial}”`);
    const wording = { say: (key) => key, credit: () => "", answers: ["$70 million"] };
    expect(backingOf({ status: "REFUTED", lean: "refutes" }, run.rows("evidence"), wording)).toBe("strength.disputed");
  });

  test("is not disputed by a denial of something else beside it", async () => {
    const { result } = await research(
      "Who wrote Harbour Lights by the Tarn Quartet?",
      articles(
        "Mara Voss wrote Harbour Lights, the best known song by the Tarn Quartet.",
        "Harbour Lights wasn't actually a Tarn Quartet song. It was written by Mara Voss and recorded by another band.",
      ),
    );
    expect(result.conclusion.short).toBe("Mara Voss");
    expect(result.conclusion.strength).not.toBe("disputed");
  });

  test("is given by a sentence that only seems to deny it", async () => {
    const { result } = await research(
      "When is the Wray toll due?",
      articles("The Wray toll is not due until 30 June."),
    );
    expect(result.conclusion).toMatchObject({ short: expect.stringContaining("30 June"), strength: "stated" });
  });

  test("is told from the first readings, before the wide search ends, and leaves no trace in a replay", async () => {
    events.length = 0;
    const run = await research(
      "How long is the Ellery tunnel?",
      articles(
        "The Ellery tunnel is 14 kilometres long.",
        "At 14 kilometres long, the Ellery tunnel takes nine minutes to drive through.",
        "Repairs have begun in the Ellery tunnel, which is 14 kilometres long.",
        "Summer queues fill the Ellery tunnel, all 14 kilometres of its length.",
        "Engineers say that the Ellery tunnel is 14 kilometres long from end to end.",
        "The 14 kilometres long Ellery tunnel was closed for a night.",
      ),
    );
    const first = events.find(({ type }) => type === "provisional" || type === "checkpoint");
    expect(first).toMatchObject({ type: "provisional", answer: expect.stringMatching(/^14 kilometres/) });
    expect(run.result.answer).toMatch(/^14 kilometres/);
    expect((await replayRun(run.folder)).problems).toEqual([]);
  });

  test("is confirmed by sources that write it differently, and its folder is audited and replayed", async () => {
    const run = await research(
      "How much did the Tarn flood barrier cost?",
      articles(
        "Work ended in the spring. The Tarn flood barrier cost $2.2 billion to build.",
        "Taxpayers paid $2.2bn for the Tarn flood barrier, which has been closed twice.",
        "The Ellery tunnel cost $900 million.",
      ),
    );
    expect(run.result.conclusion).toMatchObject({
      kind: "fact",
      short: expect.stringContaining("$2.2"),
      strength: "confirmed",
      alternatives: [],
    });
    expect(run.result.answer).toMatch(/^\$2\.2.* Confirmed by 2 independent sources\./);
    expect((await replayRun(run.folder)).problems).toEqual([]);

    const path = join(run.folder, "audit_pack.json");
    writeFileSync(path, readFileSync(path, "utf8").replace(/"short": "[^"]+"/, '"short": "$9 billion"'));
    expect((await auditRun(run.folder)).problems.map(({ message }) => message)).toContainEqual(
      expect.stringMatching(/^conclusion is .*\$9 billion/),
    );
  });

  test("on which two sources differ is a dispute, with both figures", async () => {
    const run = await research(
      "What was Larkfield's revenue in 2023?",
      articles("Larkfield's revenue in 2023 was £18.4 million.", "Larkfield had revenue of £19.6 million in 2023."),
    );
    expect(run.result.conclusion).toMatchObject({ strength: "disputed", alternatives: [{ relation: "disputed" }] });
    expect(firstPage(run)).toMatch(/Sources disagree: £1(8\.4|9\.6) million or £1(8\.4|9\.6) million/);
  });

  test("that changes is the latest one, and the other is earlier", async () => {
    const run = await research(
      "How many staff does Larkfield employ?",
      articles(
        on("2022-02-01", "Larkfield employs 140 staff."),
        on("2025-02-01", "Larkfield employs 212 staff at its two depots."),
      ),
    );
    expect(run.result.conclusion).toMatchObject({
      short: "212 staff",
      alternatives: [{ short: "140 staff", relation: "earlier" }],
    });
  });

  test("is taken from a file whose own date is older than the year that it tells of", async () => {
    const text = "The Tarn ferry carried 52,000 passengers in 2023.";
    const run = await research("How many passengers did the Tarn ferry carry in 2023?", [
      { ...on("2013-01-27", text), url: null },
    ]);
    expect(run.result.conclusion.short).toContain("52,000");
  });

  test("keeps its exponent", async () => {
    const run = await research(
      "What was the P value for the link between Norvexa and sleep?",
      articles("Norvexa was linked with longer sleep (P = 4.6 × 10(-9))."),
    );
    expect(run.result.conclusion.short).toContain("4.6 × 10(-9)");
  });

  test.each([
    ["What does the harbour master of Tarn earn?", "The harbour master of Tarn has a crew of 12 and a launch."],
    [
      "How large was Norway's flood relief fund?",
      "India set up a flood relief fund of $22 billion. Norway sent tents.",
    ],
    ["How many homes were built at Tarn Quay?", "The council proposed to build 300 homes at Tarn Quay."],
  ])("is not found for %s in: %s", async (goal, text) => {
    const run = await research(goal, articles(text));
    expect(run.result).toMatchObject({ outcome: "insufficient", conclusion: { short: null, strength: "none" } });
    expect(firstPage(run)).toContain("Not found in the one document read");
  });
});

describe("yes or no", () => {
  test("an event is not disputed by what was written before it", async () => {
    const run = await research(
      "Was the Tarn regatta cancelled?",
      articles(
        on("2024-03-01", "The Tarn regatta has not been cancelled."),
        on("2024-03-02", "Despite the storms, the Tarn regatta is not cancelled, and entries remain open."),
        on("2024-04-10", "The Tarn regatta was cancelled on Tuesday."),
        on("2024-04-11", "Floods have forced the club to cancel the Tarn regatta."),
      ),
    );
    expect(run.result.conclusion).toMatchObject({ verdict: "yes", strength: "confirmed" });
    expect(
      run
        .rows("evidence")
        .filter(({ stance }) => stance === "refutes")
        .map(({ kind }) => kind),
    ).toEqual(["outdated", "outdated"]);
  });

  test.each([
    ["Did the ferry carry more than 40,000 passengers in 2023?", "The ferry carried 52,000 passengers in 2023.", "yes"],
    ["Did fares rise by less than 10 percent?", "Fares rose by 14 percent.", "no"],
    [
      "Did the council close the Tarn library?",
      "The mayor proposed to close the Tarn library. The proposal was rejected.",
      "no",
    ],
    ["Did the council close the Tarn library?", "The council plans to close the Tarn library.", "unknown"],
  ])("%s, from “%s”, is %s", async (goal, text, verdict) => {
    expect((await research(goal, articles(text))).result.conclusion.verdict).toBe(verdict);
  });

  test("that a state has ended is no denial that it held", async () => {
    const texts = ["The Tarn ferry is out of dry dock.", "The Tarn ferry is no longer in dry dock."];
    expect((await research("Was the Tarn ferry in dry dock?", articles(...texts))).result.conclusion.verdict).not.toBe(
      "no",
    );
  });

  test("quotes that bear out half of the question confirm nothing", async () => {
    const run = await research(
      "Does Norvexa lower fever quickly in children?",
      articles("A trial found that Norvexa lowers fever.", "Clinic records show that fever is lowered by Norvexa."),
    );
    expect(run.result.conclusion.verdict).toBe("unknown");
  });
});

test("a figure that changed is a dated series", async () => {
  const run = await research(
    "How did the unemployment rate change from February to April 2024?",
    articles(
      on("2024-03-05", "The unemployment rate was 3.5 percent in February."),
      on("2024-04-05", "In March the unemployment rate jumped to 9.1 percent."),
      on("2024-05-05", "The unemployment rate eased to 7.4 percent in April."),
    ),
  );
  expect(run.result.conclusion.parts.map(({ short }) => short)).toEqual(["3.5 percent", "9.1 percent", "7.4 percent"]);
  expect(firstPage(run)).toContain("It was highest in March 2024, at 9.1 percent.");
  expect(firstPage(run)).toMatch(/^\| April 2024 \| 7\.4 percent \| According to /m);
});

test("a comparison is a table, and no claim gains a word of the question", async () => {
  const texts = [
    "Norvexa costs 40 crowns a box. A trial found that Norvexa shortened migraine attacks.",
    "Calmitrex costs 12 crowns a box. A trial found that Calmitrex had no effect on migraine attacks.",
  ];
  const run = await research("Compare Norvexa and Calmitrex as treatments for migraine", articles(...texts));
  expect(run.result.conclusion.kind).toBe("comparison");
  expect(firstPage(run)).toMatch(/^\| \*\*Figures\*\* \| Norvexa costs 40 crowns.* \| Calmitrex costs 12 crowns/m);
  expect(run.claims.filter(({ statement }) => !texts.join(" ").includes(statement))).toEqual([]);
});

test("an open goal leads with the figure that many give, and leaves out another country's", async () => {
  const run = await research(
    "What did Norway's flood relief package contain?",
    articles(
      "Norway approved a $4 billion flood relief package after a long night. The package includes $900 million for new dykes.",
      "Farmers in Norway welcomed the $4 billion flood relief package. The package gives each flooded household $1,500.",
      "A $4 billion flood relief package cleared Norway's parliament by 120 votes.",
      "The king of Norway signed the $4 billion flood relief package in Oslo.",
      "Builders across Norway expect work from the $4 billion flood relief package.",
      "India announced a $22 billion flood relief package. The package includes free grain. Norway was not consulted.",
      "Firefighters in Norway sprayed the streets of Bergen.",
    ),
  );
  expect(firstPage(run)).toMatch(/\$4 billion.* — Confirmed by \d independent sources/);
  for (const point of ["$900 million", "$1,500"]) expect(firstPage(run)).toContain(point);
  expect(firstPage(run)).not.toMatch(/India|grain|Firefighters/);
});

test("a scope keeps other documents out, and the local engine refuses a constraint", async () => {
  const documents = articles("In Tarn, a bus ticket costs 3 crowns.", "In Ellery, a bus ticket costs 5 crowns.");
  const run = await research("What does a bus ticket cost?", documents, { scope: "Ellery" });
  expect(run.result.conclusion).toMatchObject({ short: "5 crowns", alternatives: [] });
  await expect(
    research("What does a bus ticket cost?", documents, { constraints: ["Adults only"] }),
  ).rejects.toMatchObject({
    code: "input-invalid",
    message: "The local engine cannot apply a constraint.",
  });
});

test.each([
  ["渡し船の運賃はいくらですか？", "渡し船は毎時一便で運航している。渡し船の運賃は300円である。", "300円"],
  ["渡轮的票价是多少？", "渡轮每小时一班。渡轮的票价是三十元。", "三十元"],
])("%s gets a conclusion with no model", async (goal, text, short) => {
  const { result } = await research(goal, articles(text), { no_models: true });
  expect(result.conclusion).toMatchObject({ kind: "fact", short, strength: "stated" });
});
