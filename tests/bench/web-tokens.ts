import { join } from "node:path";
import { measureCommand } from "../../bench/measure.js";
import { groupBy, sum } from "../../lib/platform/lists.js";
import { judgedPairs } from "../support/judged-pairs.js";
import { simulatedWeb } from "../support/simulated-web.js";
import { GOAL, newsIn, rowsOf, UNTIL } from "./news.js";

const SETUPS = [
  { id: "chat", flags: [], target: 300_000 },
  { id: "local-reading", flags: ["--read-locally"], target: 40_000 },
];

function usageByRole(journal) {
  const calls = journal.filter(({ kind }) => kind === "chat");
  return [...groupBy(calls, ({ request }) => request.role)].map(([role, own]) => {
    const usages = own.flatMap(({ outcome }) => outcome.value?.exchanges.flatMap(({ usage }) => usage ?? []) ?? []);
    const total = (kind) => sum(usages.map((usage) => usage[kind]));
    return [role, { calls: own.length, input: total("inputTokens"), output: total("outputTokens") }];
  });
}

/** Prints what each role takes, with a chat model in every role and with local reading. False if a target is missed. */
export async function measureTokens({ data, out, depth, home = join(out, "home"), goal = GOAL }) {
  let met = true;
  for (const { id, flags, target } of SETUPS) {
    const web = await simulatedWeb(newsIn(data));
    const args = ["--goal", goal, "--until", UNTIL, "--source", "tavily", "--engine", "claude", "--depth", depth];
    const variables = { ...web.env, RESEARCH_TAVILY_URL: web.tavily.url, RESEARCH_HOME: home };
    const place = ["--task-id", id, "--out", out, "--json"];
    const { stdout } = await measureCommand([...args, ...flags, ...place], variables).finally(web.close);
    const { input_tokens } = JSON.parse(stdout).usage;
    const pairs = judgedPairs(web.model.requests);
    console.table(Object.fromEntries(usageByRole(rowsOf(join(out, id, "journal.jsonl")))));
    console.log(`${id}: ${input_tokens} input tokens${depth === "standard" ? ` (target ${target})` : ""}.`);
    console.log(`Quotes sent to be judged: ${pairs.length}, of which ${pairs.length - new Set(pairs).size} repeats.`);
    met &&= depth !== "standard" || input_tokens <= target;
  }
  return met;
}
