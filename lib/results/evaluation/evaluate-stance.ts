import type { Weights } from "../../../schemas/calibration.js";
import { weightsFor } from "../../engines/judge/calibration.js";
import { chooseModels } from "../../engines/judge/choose-models.js";
import { conclude, type Examined, examine } from "../../engines/judge/judge.js";
import type { Label } from "../../engines/judge/probabilities.js";
import { holdToWhole } from "../../engines/judge/whole-claim.js";
import type { LocalModels } from "../../models/catalogue/ports.js";
import type { Runtime } from "../../platform/runtime/runtime.js";
import { sideOf } from "../../rules/evidence/scoring.js";
import { detectLanguage } from "../../text/language.js";
import { nearestSentences } from "./nearest-sentences.js";
import { readStanceFile, type StanceCase } from "./stance-file.js";
import { partialMetrics, stanceMetrics } from "./stance-metrics.js";

const LINES_AT_ONCE = 16;
const LANGUAGE_SAMPLE_LINES = 20;
const LABEL_OF_SIDE = { for: "supports", against: "refutes", none: "neutral" } as const;

/** Each claim is read as a run reads a hypothesis, with its evidence as a document of its own. */
async function examineCase({ claim, evidence }: StanceCase, models: LocalModels | undefined): Promise<Examined[]> {
  const source = { text: await nearestSentences(claim, evidence, models), title: null, url: null };
  return examine(() => source, models, {
    topic: null,
    claim: { statement: claim, headline: true, quotes: [] },
    quotes: [{ sourceId: "evidence", start: 0, end: source.text.length }],
  });
}

export async function examineCases(
  cases: readonly StanceCase[],
  models: LocalModels | undefined,
  onProgress: (done: number) => void = () => {},
): Promise<Examined[]> {
  const examined: Examined[] = [];
  while (examined.length < cases.length) {
    const batch = cases.slice(examined.length, examined.length + LINES_AT_ONCE);
    examined.push(...(await Promise.all(batch.map((item) => examineCase(item, models)))).flat());
    onProgress(examined.length);
  }
  return examined;
}

/** A quote that bears out only a part of its claim is neutral. */
export async function predict(
  examined: Examined,
  weights: Weights | undefined,
  models: LocalModels | undefined,
): Promise<Label> {
  const { judgement, isPartial } = await holdToWhole(conclude(examined, weights), examined, models);
  return isPartial ? "neutral" : LABEL_OF_SIDE[sideOf(judgement.stance)];
}

async function evaluateStance(
  cases: readonly StanceCase[],
  models: LocalModels | undefined,
  onProgress: (done: number) => void,
) {
  const weights = models && weightsFor(models);
  const examined = await examineCases(cases, models, onProgress);
  const predictions = await Promise.all(examined.map((item) => predict(item, weights, models)));
  const truth = cases.map(({ label }) => label);
  const isPartial = cases.map(({ partial = false }) => partial);
  const partial = partialMetrics(isPartial, predictions);
  return { ...stanceMetrics(truth, predictions), ...(partial && { partial }), predictions };
}

/** Judges a file's lines with the models that a run in their language would take. */
export async function evaluateStanceFile(
  path: string,
  runtime: Runtime,
  onJudged: (done: number, total: number) => void,
) {
  const cases = await readStanceFile(path);
  const sample = cases
    .slice(0, LANGUAGE_SAMPLE_LINES)
    .map(({ claim, evidence }) => `${claim} ${evidence.slice(0, 200)}`);
  const { models, engine } = await chooseModels([detectLanguage(sample.join(" "))], runtime, {
    roles: ["embedder", "reranker", "entailer"],
  });
  const onProgress = (done: number) => {
    runtime.signal.throwIfAborted();
    onJudged(done, cases.length);
  };
  return { engine, ...(await evaluateStance(cases, models, onProgress).finally(() => models?.close())) };
}
