import { ResearchOrchestrator } from "../../index.js";
import { articles, corpusFile, openRun } from "./runs.js";
import { scratch } from "./scratch.js";

const ALL = articles(
  "A trial at Tarn University found that Norvexa reduced migraine attacks by 31%. Norvexa costs 40 euros a month in most pharmacies.",
  "Norvexa reduces migraine attacks in adults, the national medicines agency concluded after its review.",
  "Clinic records from the coast show that Norvexa reduced migraine attacks among shift workers.",
  "Norvexa does not reduce migraine attacks, a trial at Holm Hospital found.",
  "Insurance data from three provinces show that Norvexa does not reduce migraine attacks at all.",
);
export const REPORTS = ALL.slice(0, 3);
export const DENIALS = ALL.slice(3);

/** One run of a series, with no models. `claims` makes it a run of verify. */
export async function follow(previous, documents, settings = {}, { claims = [] as string[], env = {} } = {}) {
  const own = { no_models: true, depth: "quick", until: "2026-06-30", out: scratch() };
  const orchestrator = new ResearchOrchestrator({
    settings: { ...own, sources: [corpusFile(documents)], ...settings } as object,
    env: { ...env, RESEARCH_HOME: scratch() },
  });
  const request = { taskId: "weekly", previous };
  const result = await (claims.length > 0
    ? orchestrator.verify({ ...request, claims })
    : orchestrator.run({ ...request, goal: "Does Norvexa reduce migraine attacks?" }));
  return { result, ...openRun(result.folder) };
}
