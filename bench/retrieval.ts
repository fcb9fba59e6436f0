// Scores retrieval with the default settings: npm run bench:retrieval -- --data DIR [--set NAME]... [--home DIR]
// [--system NAME]... [--database URL], which sets PostgreSQL beside the embedded store
// [--release FOLDER [--sample 60]], which times default searches beside a release's
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import type { meanMetrics } from "../lib/results/evaluation/retrieval-metrics.js";
import { measureCommand } from "./measure.js";
import { compareWithRelease } from "./retrieval-release.js";
import { compareStores, type System } from "./retrieval-stores.js";

const TARGETS: Record<string, number> = { scifact: 0.74, "xquad-en": 0.98, jsquad: 0.95, "xquad-zh": 0.97 };
/** The first that needs vectors pays for embedding the corpus. */
const SYSTEMS: Record<string, System> = {
  "BM25 alone": { mode: "keyword" },
  "vectors alone": { mode: "semantic" },
  fused: { rerank: false },
  "fused and reranked": {},
};

const { values } = parseArgs({
  options: {
    data: { type: "string", default: "../shared/data" },
    set: { type: "string", multiple: true, default: Object.keys(TARGETS) },
    // Vectors and scores are cached there, so a second run is quick and its times mean little.
    home: { type: "string" },
    system: { type: "string", multiple: true, default: Object.keys(SYSTEMS) },
    database: { type: "string" },
    release: { type: "string" },
    sample: { type: "string", default: "60" },
  },
});
const home = values.home ?? (await mkdtemp(join(tmpdir(), "research-bench-")));
const systems = Object.entries(SYSTEMS).filter(([name]) => values.system.includes(name));

try {
  for (const set of values.set) {
    const folder = join(values.data, "retrieval", set);
    if (values.release) {
      console.log(set);
      console.table(await compareWithRelease(folder, values.release, home, Number(values.sample)));
      continue;
    }
    const rows: Record<string, object> = values.database
      ? await compareStores(folder, systems, home, values.database)
      : {};
    for (const [system, { mode = "hybrid", rerank = true }] of values.database ? [] : systems) {
      const flags = ["--mode", mode, ...(rerank ? [] : ["--no-rerank"])];
      const args = ["eval", "retrieval", folder, ...flags, "--json", "--require-models"];
      const { stdout, seconds, peakMegabytes } = await measureCommand(args, { RESEARCH_HOME: home });
      const result: ReturnType<typeof meanMetrics> = JSON.parse(stdout);
      const names = ["queries", "ndcg_at_10", "mrr", "accuracy", "recall_at_100"] as const;
      const metrics = Object.fromEntries(names.map((name) => [name, Number(result[name].toFixed(4))]));
      rows[system] = { ...metrics, seconds, megabytes: peakMegabytes };
    }
    console.log(`${set}: the target for nDCG@10 is ${TARGETS[set] ?? "not set"}`);
    console.table(rows);
  }
} finally {
  if (!values.home) await rm(home, { recursive: true, force: true });
}
