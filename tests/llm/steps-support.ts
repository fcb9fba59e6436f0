import { ResearchOrchestrator } from "../../index.js";
import { anthropicServer } from "../support/anthropic-server.js";
import { articles, corpusFile, openRun } from "../support/runs.js";
import { scratch } from "../support/scratch.js";
import { simulatedModel, stepOf } from "../support/simulated-model.js";

export const GOAL = "Does Norvexa reduce migraine attacks?";

export const CORPUS = articles(
  "A trial at Tarn University found that Norvexa reduced migraine attacks by 31%. The trial followed 412 adults for a year. Norvexa costs 40 euros a month in most pharmacies.",
  "Norvexa reduces migraine attacks in adults, the national medicines agency concluded after its review. Pharmacies began to stock Norvexa during the spring.",
  "Clinic records from the coast show that Norvexa reduced migraine attacks among shift workers. Nausea is the commonest side effect of Norvexa.",
);

/** The simulated model, with some steps' replies changed. A change gets the reply and the request, and returns a Scripted. */
export const changing = (changes) => async (request, index) => {
  const reply = await simulatedModel(request, index);
  return changes[stepOf(request)]?.(reply.json, request) ?? reply;
};

export async function llmRun({
  script = simulatedModel,
  documents = CORPUS,
  goal = GOAL,
  settings = {},
  serve = anthropicServer,
  limits = {},
  env = {},
} = {}) {
  const server = await serve(script, limits);
  const own = { engine: "claude", no_models: true, depth: "standard", until: "2026-06-30", out: scratch() };
  const result = await new ResearchOrchestrator({
    settings: { ...own, sources: [corpusFile(documents)], ...settings },
    env: { ...server.env, ...env, RESEARCH_HOME: scratch() },
  }).run({ goal });
  const run = openRun(result.folder);
  const failures = run.rows("failures");
  return {
    ...{ ...run, result, failures, requests: server.requests },
    kinds: failures.map(({ kind }) => kind),
    fallbacks: failures.filter(({ fallback }) => fallback),
    asked: (step) => server.requests.filter((request) => stepOf(request) === step),
  };
}
