import { join } from "node:path";
import { packagePath } from "../../lib/platform/package-files.js";
import { readBeirCases } from "../../lib/results/evaluation/beir.js";
import { meanMetrics, queryMetrics } from "../../lib/results/evaluation/retrieval-metrics.js";
import { readSciFact } from "../bench-library.js";
import { startSide } from "./side.js";

export interface KeywordRequest {
  documents: { id: string; title: string; text: string }[];
  queries: string[];
  depth: number;
}

export interface KeywordAnswer {
  indexSeconds: number;
  querySeconds: number;
  /** Document ids, best first. */
  rankings: string[][];
}

/** Each side indexes SciFact once in a new process, so that none has met its words before, and answers the test split. */
export async function compareKeywords(data: string, python: string): Promise<void> {
  const documents = await readSciFact(data, "corpus");
  const cases = await readBeirCases(join(data, "retrieval/scifact"), "test");
  const own = [process.execPath, ...process.execArgv, packagePath("bench/peers/own-keywords.ts")];
  const commands = {
    "a run's index": [...own, "run"],
    "a library": [...own, "library"],
    bm25s: [python, packagePath("bench/peers/peer_keywords.py")],
  };
  const rows: Record<string, object> = {};
  const speeds: Record<string, number> = {};
  for (const [name, command] of Object.entries(commands)) {
    const side = startSide<KeywordRequest, KeywordAnswer>(command);
    const answer = await side.ask({ documents, queries: cases.map(({ query }) => query), depth: 10 });
    const megabytes = await side.close();
    const metrics = meanMetrics(cases.map(({ targets }, index) => queryMetrics(answer.rankings[index] ?? [], targets)));
    speeds[name] = cases.length / answer.querySeconds;
    rows[name] = {
      "documents a second": Math.round(documents.length / answer.indexSeconds),
      "queries a second": Math.round(cases.length / answer.querySeconds),
      "nDCG@10": Number(metrics.ndcg_at_10.toFixed(4)),
      megabytes,
    };
  }
  console.log(`\nKeywords: ${documents.length} SciFact abstracts and ${cases.length} queries.`);
  console.table(rows);
  const ratio = (speeds["a run's index"] ?? 0) / (speeds.bm25s ?? 0);
  console.log(`A run's index answers ${ratio.toFixed(2)} times the queries a second of bm25s.`);
}
