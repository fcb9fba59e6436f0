// Times `library sync` after one article is appended to a JSON Lines file, at two sizes, with no models:
// npm run bench:sync -- --data DIR [--release FOLDER] [--sizes 1000,10000] [--rounds 5]

import { execFile } from "node:child_process";
import { appendFile, mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs, promisify } from "node:util";
import { onTwoCores, plainEnvironment } from "./measure.js";
import { buildsOf, THIS_BUILD } from "./served-build.js";

const { values } = parseArgs({
  options: {
    data: { type: "string", default: "../shared/data" },
    release: { type: "string" },
    sizes: { type: "string", default: "1000,10000" },
    rounds: { type: "string", default: "5" },
  },
});
const sizes = values.sizes.split(",").map(Number);
const news: Record<"id" | "url" | "text", string>[] = (
  await readFile(join(values.data, "news/coronavirus.jsonl"), "utf8")
)
  .split("\n")
  .flatMap((line) => (line ? JSON.parse(line) : []));

/** The news over and over, with no two articles alike. */
function article(number: number, original = news[number % news.length]): string {
  const own = { id: `a${number}`, url: `${original?.url}#${number}`, text: `Report r${number}x. ${original?.text}` };
  return `${JSON.stringify({ ...original, ...own })}\n`;
}

/** Loaded before the command, it reports the peak memory and the time since the articles' file was first looked at. */
const PROBE = `
  import files from "node:fs/promises";
  import { syncBuiltinESMExports } from "node:module";
  import { isMainThread } from "node:worker_threads";
  const { stat } = files;
  let began;
  files.stat = (path, ...rest) => {
    if (String(path).endsWith("news.jsonl")) began ??= performance.now();
    return stat(path, ...rest);
  };
  syncBuiltinESMExports();
  if (isMainThread)
    process.on("exit", () => console.error("probe", performance.now() - began, process.resourceUsage().maxRSS));`;

async function library(main: string, home: string, ...args: string[]) {
  const node = [process.execPath, "--import", `data:text/javascript,${encodeURIComponent(PROBE)}`];
  const [command = "", ...rest] = onTwoCores([...node, main, "library", ...args, "--no-models", "--json"]);
  const started = performance.now();
  const env = { ...plainEnvironment(), RESEARCH_HOME: home };
  const { stdout, stderr } = await promisify(execFile)(command, rest, { cwd: home, env });
  const [, workMs, kilobytes] = /probe (\S+) (\d+)/.exec(stderr) ?? [];
  return { stdout, wholeMs: performance.now() - started, workMs: Number(workMs), megabytes: Number(kilobytes) / 1024 };
}

const median = (numbers: number[]) => Math.round(numbers.toSorted((a, b) => a - b)[numbers.length >> 1] ?? 0);

async function measure(main: string, home: string, size: number, rounds: number) {
  const path = join(home, "news.jsonl");
  await mkdir(home);
  await writeFile(
    path,
    Array.from({ length: size }, (_, number) => article(number)),
  );
  const added = await library(main, home, "add", path);
  const syncs = [];
  for (let round = 0; round < rounds; round++) {
    await appendFile(path, article(size + round, news[round]));
    const synced = await library(main, home, "sync");
    if (JSON.parse(synced.stdout).files[0].documents !== size + round + 1) throw new Error(synced.stdout);
    syncs.push(synced);
  }
  const { results } = JSON.parse((await library(main, home, "search", `r${size + rounds - 1}x`)).stdout);
  if (results[0]?.metadata.location !== `news.jsonl:${size + rounds}`)
    throw new Error("The last article is not found.");
  return {
    addMs: Math.round(added.wholeMs),
    syncMs: median(syncs.map(({ wholeMs }) => wholeMs)),
    lessStartUpMs: median(syncs.map(({ workMs }) => workMs)),
    megabytes: median(syncs.map(({ megabytes }) => megabytes)),
  };
}

const folder = await mkdtemp(join(tmpdir(), "research-bench-"));
try {
  for (const [name, main] of buildsOf(values.release)) {
    // The release reads the whole file each time, which takes far longer than the noise.
    const rounds = name === THIS_BUILD ? Number(values.rounds) : 1;
    const rows = [];
    for (const size of sizes)
      rows.push({ size, ...(await measure(main, join(folder, `${name} ${size}`), size, rounds)) });
    console.log(name);
    console.table(rows);
    const [small, large] = [rows[0], rows.at(-1)];
    const ratio = (key: "syncMs" | "lessStartUpMs") => ((large?.[key] ?? 0) / (small?.[key] ?? 0)).toFixed(2);
    console.log(`Ratio: ${ratio("syncMs")}, and ${ratio("lessStartUpMs")} without start-up\n`);
  }
} finally {
  await rm(folder, { recursive: true, force: true });
}
