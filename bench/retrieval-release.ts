import { cp, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { sum, unique } from "../lib/platform/lists.js";
import { readBeirCases } from "../lib/results/evaluation/beir.js";
import type { RetrievalCase } from "../lib/results/evaluation/evaluate-retrieval.js";
import { meanMetrics, queryMetrics } from "../lib/results/evaluation/retrieval-metrics.js";
import type { DocumentRow } from "../lib/retrieval/library/views.js";
import type { SearchReply } from "../schemas/api/search.js";
import { measureCommand, treePeakMegabytes } from "./measure.js";
import { buildsOf, serveBuild } from "./served-build.js";

const WARM_UPS = 10;
const rounded = (value: number, digits: number) => Number(value.toFixed(digits));

/** One client's default searches, on a copy of the library and with no score cached. The first ones load the models. */
async function timeSearches(main: string, file: string, cases: readonly RetrievalCase[], ids: Map<string, unknown>) {
  const home = await mkdtemp(join(tmpdir(), "research-bench-"));
  await cp(file, join(home, "libraries/default.sqlite"));
  const server = await serveBuild(main, home, ["--require-models"]);
  try {
    const searches = [];
    for (const { query, targets } of cases) {
      const started = performance.now();
      const { status, body } = await server.api<SearchReply>("agents/default/search", { body: { query } });
      if (status !== 200) throw new Error(JSON.stringify(body));
      const ms = performance.now() - started;
      const ranking = unique(body.results.map(({ documentId }) => String(ids.get(documentId))));
      searches.push({ ms, metrics: queryMetrics(ranking, targets) });
    }
    const timed = searches.slice(WARM_UPS);
    const times = timed.map(({ ms }) => ms).sort((a, b) => a - b);
    return {
      queries: timed.length,
      ndcg_at_10: rounded(meanMetrics(timed.map(({ metrics }) => metrics)).ndcg_at_10, 4),
      mean_ms: rounded(sum(times) / times.length, 1),
      p95_ms: rounded(times[Math.floor(0.95 * times.length)] ?? 0, 1),
      megabytes: await treePeakMegabytes(server.pid),
    };
  } finally {
    await server.stop();
    await rm(home, { recursive: true, force: true });
  }
}

/** Both builds search the library that the release makes of a BEIR folder, for an evenly spread sample of its queries. */
export async function compareWithRelease(folder: string, release: string, home: string, sample: number) {
  const builds = buildsOf(release);
  const library = (...args: string[]) =>
    measureCommand(["library", ...args, "--library", basename(folder)], { RESEARCH_HOME: home }, builds[0]?.[1]);
  await library("add", join(folder, "corpus.jsonl"), "--require-models");
  const listed: DocumentRow[] = JSON.parse((await library("list", "--json")).stdout);
  const ids = new Map(listed.map(({ id, doc_id }) => [id, doc_id]));

  const all = await readBeirCases(folder, "test");
  const count = Math.min(all.length, sample + WARM_UPS);
  const cases = Array.from({ length: count }, (_, at) => all[Math.floor((at * all.length) / count)] ?? []).flat();
  const rows: Record<string, Awaited<ReturnType<typeof timeSearches>> & { of_release: number }> = {};
  for (const [name, main] of builds) {
    const row = await timeSearches(main, join(home, "libraries", `${basename(folder)}.sqlite`), cases, ids);
    rows[name] = { ...row, of_release: rounded(row.mean_ms / (rows.release ?? row).mean_ms, 3) };
  }
  return rows;
}
