// Times gpt-researcher beside this program on the simulated web:
// npm run bench:peer -- --data DIR [--venv DIR] [--keep DIR] [--only NAME]... [--skip NAME]...
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { measureCommand } from "../../bench/measure.js";
import { pythonWith } from "../../bench/python-environment.js";
import { simulatedModel } from "../support/simulated-model.js";
import { GOAL, newsIn, rowsOf, UNTIL } from "./news.js";
import { peerModel } from "./peer-model.js";
import { measurePeer, PEER } from "./peer-process.js";
import { countingWeb } from "./peer-web.js";

const WAITS = { searchMs: 1000, modelMs: 3000 };
const TARGET = 3;
/** The most that each of our runs may take of a peer's time. */
const TIME_TARGETS = [
  { own: "quick", peer: "peer-default", most: 1 },
  { own: "standard", peer: "peer-deep", most: 0.5 },
];
const PEER_RUNS = { "peer-default": "research_report", "peer-deep": "deep" };
const OWN_RUNS = {
  quick: ["--depth", "quick", "--require-models"],
  standard: ["--require-models"],
  "standard-no-models": ["--no-models"],
  deep: ["--depth", "deep", "--require-models"],
};
/** What OpenAI's own address gets by default. A loopback address is otherwise taken for a small local server. */
const HOSTED = { RESEARCH_CHAT_CONTEXT_TOKENS: "128000", RESEARCH_CHAT_CONCURRENCY: "32" };

const NAMES = Object.keys({ ...PEER_RUNS, ...OWN_RUNS });
const { values } = parseArgs({
  options: {
    data: { type: "string", default: "../shared/data" },
    venv: { type: "string" },
    keep: { type: "string" },
    only: { type: "string", multiple: true, default: NAMES },
    skip: { type: "string", multiple: true, default: [] },
  },
});
const unknown = [...values.only, ...values.skip].find((name) => !NAMES.includes(name));
if (unknown) throw new Error(`There is no run named ${unknown}. The runs are ${NAMES.join(", ")}.`);
const chosen = values.only.filter((name) => !values.skip.includes(name));
const news = newsIn(values.data);
if (values.keep) await mkdir(values.keep, { recursive: true });
// Always a new folder, since a finished run or a stored score would be used again.
const out = await mkdtemp(join(resolve(values.keep ?? tmpdir()), "research-bench-"));

async function runPeer(python, name, web) {
  // The stand-in reads texts, and not the token numbers that LangChain would send.
  const variables = { ...web.env, EMBEDDING_KWARGS: '{"check_embedding_ctx_length": false}' };
  const asked = { goal: GOAL, reportType: PEER_RUNS[name], folder: join(out, name) };
  const measured = await measurePeer(python, asked, variables);
  if (!web.counts().pages.some((url) => measured.report.includes(url)))
    throw new Error(`The report of ${name} cites no page that it read.`);
  return measured;
}

async function runOwn(name, web) {
  const asked = ["--goal", GOAL, "--until", UNTIL, "--source", "tavily", "--engine", "openai"];
  const args = [...asked, ...OWN_RUNS[name], "--task-id", name, "--out", out, "--json"];
  const measured = await measureCommand(args, { ...web.env, ...HOSTED, RESEARCH_HOME: join(out, `${name}-home`) });
  const { usage, folder } = JSON.parse(measured.stdout);
  const { fallbacks } = usage;
  const skipped = rowsOf(join(folder, "failures.jsonl")).filter(({ kind }) => kind === "verification_skipped");
  if (skipped.length > 0) throw new Error(`In ${name}, ${skipped.length} claims had no counter-search.`);
  if (fallbacks > 0) throw new Error(`In ${name}, ${fallbacks} calls fell back to the local engine.`);
  return measured;
}

async function measure(python, name, waits) {
  const isPeer = name in PEER_RUNS;
  const web = await countingWeb(news, { isPeer, script: isPeer ? peerModel : simulatedModel, ...waits });
  const started = performance.now();
  const running = isPeer ? runPeer(python, name, web) : runOwn(name, web);
  const { seconds, peakMegabytes } = await running.finally(web.close);
  const { firstRequestMs, ...counts } = web.counts();
  return { name, isPeer, seconds, peakMegabytes, startSeconds: (firstRequestMs - started) / 1000, ...counts };
}

const rate = ({ searches, seconds }) => searches / seconds;
const rateOnceStarted = ({ searches, seconds, startSeconds }) => searches / (seconds - startSeconds);
const ROWS = {
  "Time, s": (run) => run.seconds,
  "of which before the first request": (run) => Number(run.startSeconds.toFixed(1)),
  Searches: (run) => run.searches,
  "of which distinct": (run) => run.queries,
  "Searches a second": (run) => Number(rate(run).toFixed(2)),
  "Sources read": (run) => run.pages.length,
  "Model calls": (run) => run.calls,
  "Tokens in": (run) => run.inputTokens,
  "Tokens out": (run) => run.outputTokens,
  "Tokens embedded by the service": (run) => run.embeddedTokens,
  "Memory, MB": (run) => run.peakMegabytes,
};

function printResults(runs) {
  const across = (some, cell) => Object.fromEntries(some.map((run) => [run.name, cell(run)]));
  console.table(Object.fromEntries(Object.entries(ROWS).map(([row, cell]) => [row, across(runs, cell)])));
  const [peers, own] = [true, false].map((wanted) => runs.filter(({ isPeer }) => isPeer === wanted));
  if (peers.length === 0 || own.length === 0) return;
  for (const target of TIME_TARGETS) {
    const [ours, theirs] = [target.own, target.peer].map((wanted) => runs.find(({ name }) => name === wanted));
    if (!ours || !theirs) continue;
    const ratio = (ours.seconds / theirs.seconds).toFixed(2);
    console.log(`Time of ${ours.name} over that of ${theirs.name}: ${ratio} (target at most ${target.most}).`);
  }
  console.log(`Searches a second over those of ${PEER} (target ${TARGET}); in brackets, from the first request on:`);
  const ratios = (peer) => (run) =>
    `${(rate(run) / rate(peer)).toFixed(2)} (${(rateOnceStarted(run) / rateOnceStarted(peer)).toFixed(2)})`;
  console.table(across(peers, (peer) => across(own, ratios(peer))));
}

try {
  const hasPeer = chosen.some((name) => name in PEER_RUNS);
  const python = hasPeer ? pythonWith(resolve(values.venv ?? join(out, "venv")), ["--no-compile", PEER]) : undefined;
  // Untimed, so that Python's bytecode is compiled and read from memory.
  if (hasPeer) await measure(python, "peer-default", {});
  const runs = [];
  for (const name of chosen) runs.push(await measure(python, name, WAITS));
  printResults(runs);
  if (values.keep) console.log(`The reports and logs are in ${out}.`);
} finally {
  if (!values.keep) await rm(out, { recursive: true, force: true });
}
