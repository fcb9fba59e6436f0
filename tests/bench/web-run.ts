// Times a standard run against the simulated web: npm run bench:web -- --data DIR [--keep DIR]
// Or counts its tokens by role: npm run bench:web -- --tokens [--depth DEPTH] [--goal TEXT] [--home DIR]
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { measureCommand } from "../../bench/measure.js";
import { groupBy } from "../../lib/platform/lists.js";
import { simulatedWeb } from "../support/simulated-web.js";
import { GOAL, newsIn, rowsOf, UNTIL } from "./news.js";
import { measureTokens } from "./web-tokens.js";

const WAITS = { searchMs: 1000, modelMs: 3000 };

const { values } = parseArgs({
  options: {
    data: { type: "string", default: "../shared/data" },
    keep: { type: "string" },
    tokens: { type: "boolean" },
    depth: { type: "string", default: "standard" },
    goal: { type: "string" },
    home: { type: "string" },
  },
});
const out = values.keep ?? (await mkdtemp(join(tmpdir(), "research-bench-")));

/** The waits that nothing could shorten: in each fan-out, one search and one call. The first rounds are one. */
function longestChainSeconds(journal) {
  const fanOutOf = ({ step }) =>
    /^(?:1\/(?:scope|general)|2\/gaps|3\/round-[45]|3\.5\/queries)/.exec(step)?.[0] ?? step.split("/")[0];
  const fanOuts = [
    ...groupBy(
      journal.filter(({ type }) => type === "effect"),
      fanOutOf,
    ).values(),
  ];
  const having = (kind) => fanOuts.filter((lines) => lines.some((line) => line.kind === kind)).length;
  return (having("search") * WAITS.searchMs + having("chat") * WAITS.modelMs) / 1000;
}

/** The most calls of which each began after the one before had ended, whether or not it had to. */
function inSequence(waits) {
  const chain = [];
  for (const wait of waits.toSorted((a, b) => a.to - b.to)) if (wait.from >= (chain.at(-1)?.to ?? 0)) chain.push(wait);
  return chain.length;
}

async function run(id, waits) {
  const web = await simulatedWeb(newsIn(values.data), waits);
  const args = ["--goal", GOAL, "--until", UNTIL, "--source", "tavily", "--engine", "claude", "--require-models"];
  const variables = { ...web.env, RESEARCH_TAVILY_URL: web.tavily.url, RESEARCH_HOME: join(out, `${id}-home`) };
  const measured = await measureCommand([...args, "--task-id", id, "--out", out, "--json"], variables);
  await web.close();
  const { usage } = JSON.parse(measured.stdout);
  const passed = JSON.parse(await readFile(join(out, id, "checkpoints.json"), "utf8")).at(-1).passed_at;
  const journal = rowsOf(join(out, id, "journal.jsonl"));
  const phases = (Date.parse(passed) - Date.parse(journal.find(({ kind }) => kind === "clock").outcome.value)) / 1000;
  const figures = {
    seconds: measured.seconds,
    "of which the phases": phases,
    megabytes: measured.peakMegabytes,
    ...usage,
  };
  return { figures, phases, chain: longestChainSeconds(journal), sequence: inSequence(web.waits) };
}

async function measureTime() {
  const slow = await run("waiting", WAITS);
  const local = await run("instant", {});
  const rows = Object.keys(slow.figures).map((row) => [
    row,
    { "with waits": slow.figures[row], "baseline: none": local.figures[row] },
  ]);
  console.table(Object.fromEntries(rows));
  const ratio = slow.figures.seconds / (slow.chain + local.phases);
  console.log(`Longest chain of waits: ${slow.chain} s. Local ranking, as the baseline's phases: ${local.phases} s.`);
  console.log(`The run took ${ratio.toFixed(2)} times their sum (target 1.2).`);
  console.log(
    `Model calls in sequence: ${slow.sequence} (target 20). Input tokens: ${slow.figures.input_tokens} (target 300,000).`,
  );
}

try {
  if (!values.tokens) await measureTime();
  else if (!(await measureTokens({ ...values, out }))) process.exitCode = 1;
} finally {
  if (!values.keep) await rm(out, { recursive: true, force: true });
}
