import { join } from "node:path";
import type { Input } from "../../lib/models/roles/model-call.js";
import type { ModelRole } from "../../lib/models/roles/model-roles.js";
import { sha256 } from "../../lib/platform/hash.js";
import { rankBy, sum, unique, uniqueBy } from "../../lib/platform/lists.js";
import { readBeirCases } from "../../lib/results/evaluation/beir.js";
import { meanMetrics, queryMetrics } from "../../lib/results/evaluation/retrieval-metrics.js";
import { readStanceFile } from "../../lib/results/evaluation/stance-file.js";
import { stanceMetrics } from "../../lib/results/evaluation/stance-metrics.js";
import { keywordIndex, packIndex } from "../../lib/retrieval/ranking/keyword-index.js";
import { readSciFact } from "../bench-library.js";

/** Labelled work for one model. */
export interface ModelJob {
  description: string;
  inputs: Input[];
  metric: string;
  quality(outputOf: (input: Input) => number[]): number;
}

/** The peer cuts off what exceeds a model's window and this project reads on, so both get about a window's worth. */
const PASSAGE_CHARACTERS = 900;
const SIZES = { embeddingQueries: 350, rerankingQueries: 50, rerankingDepth: 10, stanceLines: 90 };
const STANCES = ["supports", "neutral", "refutes"] as const;

/** The same draw in every run. */
const drawn = <Item>(items: readonly Item[], count: number) =>
  rankBy(items, (item) => Number.parseInt(sha256(JSON.stringify(item)).slice(0, 8), 16)).slice(0, count);

async function readPassages(data: string) {
  return (await readSciFact(data, "corpus")).map(({ id, title, text }) => ({
    id,
    text: `${title} ${text}`.slice(0, PASSAGE_CHARACTERS),
  }));
}

/** Nothing here is fitted, so both splits serve. */
async function drawQueries(data: string, count: number) {
  const splits = ["train", "test"].map((split) => readBeirCases(join(data, "retrieval/scifact"), split));
  return drawn((await Promise.all(splits)).flat(), count);
}

async function embedding(data: string, scale: number): Promise<ModelJob> {
  const cases = await drawQueries(data, SIZES.embeddingQueries * scale);
  const relevant = new Set(cases.flatMap(({ targets }) => targets.flatMap(({ ids }) => [...ids])));
  const all = await readPassages(data);
  const passages = unique([...all.filter(({ id }) => relevant.has(id)), ...drawn(all, relevant.size)]);
  return {
    description: `${passages.length} SciFact abstracts and ${cases.length} queries`,
    inputs: [...passages.map(({ text }): Input => [text]), ...cases.map(({ query }): Input => [query])],
    metric: "nDCG@10",
    quality(outputOf) {
      const vectors = passages.map(({ id, text }) => ({ id, vector: outputOf([text]) }));
      const metrics = cases.map(({ query, targets }) => {
        const asked = outputOf([query]);
        const ranked = rankBy(vectors, ({ vector }) => sum(vector.map((value, at) => value * (asked[at] ?? 0))));
        return queryMetrics(
          ranked.map(({ id }) => id),
          targets,
        );
      });
      return meanMetrics(metrics).ndcg_at_10;
    },
  };
}

async function reranking(data: string, scale: number): Promise<ModelJob> {
  const passages = await readPassages(data);
  const index = keywordIndex(await packIndex(passages.map(({ text }) => ({ title: "", text }))));
  const cases = (await drawQueries(data, SIZES.rerankingQueries * scale)).map((item) => {
    const hits = [...index.search(item.query)].slice(0, SIZES.rerankingDepth);
    return { ...item, found: hits.flatMap(({ position }) => passages[position] ?? []) };
  });
  return {
    description: `the ${SIZES.rerankingDepth} best SciFact abstracts by keywords for each of ${cases.length} queries`,
    inputs: cases.flatMap(({ query, found }) => found.map(({ text }): Input => [query, text])),
    metric: "nDCG@10",
    quality(outputOf) {
      const metrics = cases.map(({ query, found, targets }) =>
        queryMetrics(
          rankBy(found, ({ text }) => outputOf([query, text])[0] ?? 0).map(({ id }) => id),
          targets,
        ),
      );
      return meanMetrics(metrics).ndcg_at_10;
    },
  };
}

async function entailment(data: string, scale: number): Promise<ModelJob> {
  const sets = ["climate-fever", "healthver"].map((set) => readStanceFile(join(data, "stance", `${set}.jsonl`)));
  const cases = (await Promise.all(sets)).flatMap((set) => drawn(set, SIZES.stanceLines * scale));
  return {
    description: `${cases.length} lines of Climate-FEVER and HealthVer`,
    inputs: cases.map(({ evidence, claim }) => [evidence, claim]),
    metric: "macro-F1",
    quality(outputOf) {
      const predictions = cases.map(({ evidence, claim }) => {
        const logits = outputOf([evidence, claim]);
        return STANCES[logits.indexOf(Math.max(...logits))] ?? "neutral";
      });
      const truth = cases.map(({ label }) => label);
      return stanceMetrics(truth, predictions).macro_f1;
    },
  };
}

/** No input is repeated, since this project would compute it only once. */
export async function modelJob(
  role: Extract<ModelRole, "embedder" | "reranker" | "entailer">,
  data: string,
  scale: number,
): Promise<ModelJob> {
  const job = await { embedder: embedding, reranker: reranking, entailer: entailment }[role](data, scale);
  return { ...job, inputs: uniqueBy(job.inputs, (input) => JSON.stringify(input)) };
}
