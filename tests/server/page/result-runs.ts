import { cpSync } from "node:fs";
import { join } from "node:path";
import { ResearchOrchestrator } from "../../../index.js";
import { lines, pdfFile } from "../../documents/pdf-files.js";
import { xlsx } from "../../documents/sheet-files.js";
import { articles, research } from "../../support/runs.js";
import { scratch } from "../../support/scratch.js";
import { lazy, stage } from "./stage.js";

/** Puts a finished run among the server's, and gives its id. */
export function shelve(folder, id) {
  cpSync(folder, join(stage.cwd, "_outputs/research", id), { recursive: true });
  return id;
}

const PLAIN = { no_models: true, depth: "quick" as const };
const orchestrator = (files) =>
  new ResearchOrchestrator({ settings: { ...PLAIN, sources: [scratch(files)], out: scratch() } });

export const CLAIMS = [
  "The Ousel weir was rebuilt in 1987.",
  "The lock gates are made of oak.",
  "The Ferndale depot has 92 employees.",
  ...Array.from({ length: 30 }, (_, at) => `Beacon ${at + 1} of the northern estuary is painted each spring.`),
];

/** A check that fills several pages, and quotes a PDF, a sheet and Markdown that has marks of its own. */
export const checkedRun = lazy(async () => {
  const filler = Array.from({ length: 40 }, (_, at) => `Barge ${at + 1} passed without trouble.`).join("\n\n");
  const { folder } = await orchestrator({
    "weir.pdf": pdfFile([
      lines(60, 80, "The river has flooded the meadows in most winters since records began."),
      lines(60, 80, "The Ousel weir was rebuilt in 1987.", "It has held ever since."),
    ]),
    "locks.md": `---\ntitle: Lock survey\ndate: 2024-05-06\n---\n# Locks 한\n\n${filler}\n\n## The **gates**\n\nThe lock gates are made of oak [2] [C1] 한.\n\nThey are *very* heavy.\n\n${filler}\n`,
    "staff.xlsx": xlsx({
      Depots: [
        ["Depot", "Employees"],
        ["Ferndale", 92],
        ["Moorgate", 58],
      ],
    }),
  }).verify({ claims: CLAIMS, goal: "River works" });
  return shelve(folder, "river-works");
});

export const feesRun = lazy(async () => {
  const { folder } = await orchestrator({
    "=lift.md": "The lift contract has an annual fee of £13,200.",
    "cleaning.md": "The cleaning contract has an annual fee of £9,500.",
    "picnic.md": "The picnic is on 12 July.",
    "roof.md": "The roof contract has an annual fee of £120,000.",
  }).table({ questions: ["How much is the annual fee?"], each: "document" });
  return shelve(folder, "fees");
});

/** One question, before and after two sources came against it and one went. */
export const ferryRuns = lazy(async () => {
  const request = { goal: "Does the Wend ferry reduce commuting time?" };
  const [yes, gone, ...against] = articles(
    "The Wend ferry reduces commuting time.",
    { title: "Timings of March", text: "Timings show that the Wend ferry reduces commuting time." },
    { title: "Council audit", text: "An audit found that the Wend ferry does not reduce commuting time." },
    "Riders were timed, and the Wend ferry does not reduce commuting time at all.",
  );
  const before = await research(request, [yes, gone], PLAIN);
  const after = await research(request, [yes, ...against], PLAIN);
  return [shelve(before.folder, "ferry-before"), shelve(after.folder, "ferry-after")];
});
