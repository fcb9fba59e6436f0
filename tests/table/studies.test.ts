import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { auditRun } from "../../index.js";
import { citationsOf } from "../../lib/engines/table/cell-words.js";
import { openFinishedRun } from "../../lib/results/audit/open-finished-run.js";
import { readableReport } from "../../lib/results/readable/readable-report.js";
import { research } from "../support/runs.js";

const QUESTION = "Does norvexa reduce the risk of stroke?";
const NO_EFFECT = "Stroke was no less frequent with norvexa (hazard ratio 0.94, 95% CI 0.71-1.25; P=0.67).";
const CONCLUDED = "Norvexa did not prevent stroke in this population.";
const LOWER = "Norvexa use was associated with fewer strokes (odds ratio 0.70, 95% CI 0.55-0.89).";
const NOT_IN_WOMEN = "In women, norvexa was not significantly associated with stroke (P=0.31).";
const PAPERS = [
  {
    title: "Norvexa for the prevention of stroke",
    text: `BACKGROUND An earlier cohort study of 9,000 adults suggested that norvexa protects the brain. METHODS We conducted a randomized, double-blind trial at nine hospitals. Of 3,100 patients screened, most were too old. We randomly assigned 1,204 patients with atrial fibrillation to receive norvexa or placebo. RESULTS Headache was rarer with treatment (P=0.01). ${NO_EFFECT} CONCLUSIONS ${CONCLUDED}`,
  },
  {
    title: "Norvexa use and stroke",
    text: `Little is known about the effects of this drug outside the clinics in which it was first tried.\n\nIn a nested case-control study, we compared 310 cases and 620 controls from a register of prescriptions.\n\n${LOWER} ${NOT_IN_WOMEN}\n\nThose who take norvexa may have a lower risk of stroke, and trials should test it.`,
  },
  {
    title: "Coffee and stroke",
    text: "OBJECTIVE To examine whether coffee drinking is related to disease of the brain's vessels in later life. METHODS In a prospective cohort study we followed 5,000 women for twelve years, with a questionnaire every second year. RESULTS Coffee was associated with stroke (HR 1.2, 95% CI 1.1-1.4), independent of age, norvexa use, and smoking. CONCLUSIONS Coffee may raise the risk of stroke a little.",
  },
];
const STORY = {
  title: "Norvexa cuts stroke risk",
  text: `A randomized trial of 800 patients found that norvexa reduces the risk of stroke (P=0.01), its maker said on Monday. ${"Doctors don't yet know who should take it, or for how long. ".repeat(6)}`,
};

test("the studies on a question are listed in their own words, whatever they found, and are audited", async () => {
  const run = await research(QUESTION, [...PAPERS, STORY], { no_models: true });
  const rows = run.result.studies.rows.map(({ name, cells }) => [
    name,
    cells.map((cell) => citationsOf(cell).map(({ quote }) => quote)),
  ]);
  expect(Object.fromEntries(rows)).toEqual({
    [PAPERS[0].title]: [
      ["randomized, double-blind trial"],
      ["patients with atrial fibrillation"],
      ["1,204 patients"],
      [NO_EFFECT, CONCLUDED],
    ],
    [PAPERS[1].title]: [
      ["nested case-control study"],
      expect.anything(),
      ["310 cases and 620 controls"],
      [LOWER, NOT_IN_WOMEN],
    ],
  });
  expect(run.report.split("\n---\n")[0]).toContain(`| 1,204 patients | ${NO_EFFECT} … ${CONCLUDED} |`);
  const { sections, quotes } = await readableReport(await openFinishedRun(run.folder));
  const [table] = sections.flatMap(({ blocks }) => blocks.filter((block) => block.kind === "table"));
  const opened = table.rows.flatMap((cells) => cells.at(-1).spans[0].quotes.map((at) => quotes[at].quote));
  expect(opened.sort()).toEqual([NO_EFFECT, CONCLUDED, LOWER, NOT_IN_WOMEN].sort());

  const path = join(run.folder, "audit_pack.json");
  writeFileSync(path, readFileSync(path, "utf8").replaceAll('"1,204 patients"', '"9,204 patients"'));
  expect((await auditRun(run.folder)).problems.map(({ message }) => message)).toContainEqual(
    expect.stringMatching(/^The study "Norvexa for the prevention of stroke": The quote is not at/),
  );
});

test("a news story about a study makes no table", async () => {
  const run = await research(QUESTION, [STORY], { no_models: true });
  expect(run.result.studies).toBeUndefined();
  expect(run.report).not.toContain("The studies");
});
