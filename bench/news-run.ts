// Times standard runs on the news with nothing cached, in turns with a release's:
// npm run bench -- --data DIR [--release DIR] [--each N] [--kinds yes_no,fact,open]
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { packagePath } from "../lib/platform/package-files.js";
import { type AnswerCase, readAnswerFile } from "../lib/results/evaluation/answer-file.js";
import { measureCommand } from "./measure.js";

const text = { type: "string" } as const;
const flags = parseArgs({ options: { data: text, release: text, each: text, kinds: text } }).values;
const { data = "../shared/data", each = "1", kinds = "yes_no,fact,open" } = flags;
if (!/^[1-9]\d*$/.test(each)) throw new Error("--each takes the number of questions of each kind.");
const [corpus, questions] = [join(data, "news/coronavirus.jsonl"), join(data, "questions/news.jsonl")];
if (!existsSync(corpus)) throw new Error(`There is no ${corpus}. Pass the benchmark data's folder as --data.`);
const release = flags.release && resolve(flags.release, "dist/cli/main.js");
if (release && !existsSync(release)) throw new Error(`There is no ${release}. Build the release first.`);
const baseline = release
  ? { name: "release", main: release, args: [] }
  : { name: "--no-models", args: ["--no-models"] };

const cases = await readAnswerFile(questions);
const chosen = kinds.split(",").flatMap((kind) => {
  const ofKind = cases.filter((one) => one.kind === kind);
  if (ofKind.length === 0) throw new Error(`There is no question of the kind "${kind}".`);
  const step = Math.max(1, Math.floor(ofKind.length / Number(each)));
  return ofKind.filter((_, index) => index % step === 0).slice(0, Number(each));
});

const scratch = await mkdtemp(join(tmpdir(), "research-bench-"));

/** In a home of its own, so that no index or score is cached. */
async function run(args: readonly string[], main?: string) {
  const home = await mkdtemp(join(scratch, "run-"));
  return measureCommand([...args, "--out", join(home, "runs")], { RESEARCH_HOME: home }, main);
}

async function compare({ id, kind, goal, focus }: AnswerCase) {
  const args = ["--goal", goal, ...(focus ? ["--focus", focus] : []), "--source", corpus];
  const theirs = await run([...args, ...baseline.args], baseline.main);
  const { seconds, provisional, peakMegabytes, stdout, steps } = await run(args);
  const share = (time: number | undefined) => time && Number((time / theirs.seconds).toFixed(3));
  console.log(
    `${goal} ${focus ?? ""}\n  At first: ${provisional?.answer}\n  At last:  ${stdout.trim().split("\n")[0]}`,
  );
  console.log(
    `  Seconds:  ${Object.entries(steps)
      .map(([step, time]) => `${step} ${time}`)
      .join(", ")}`,
  );
  return {
    id,
    kind,
    [`${baseline.name}, s`]: theirs.seconds,
    "ours, s": seconds,
    ratio: share(seconds),
    "provisional, s": provisional?.seconds,
    "its ratio": share(provisional?.seconds),
    [`${baseline.name}, MB`]: theirs.peakMegabytes,
    "ours, MB": peakMegabytes,
  };
}

try {
  // Models are downloaded and built once on a machine, which is not what is timed.
  const small = ["--goal", "Does Solvane last ten years?", "--source", packagePath("examples/roof-coating")];
  const warmUp = [...small, "--max-searches", "1"];
  await run(warmUp);
  if (release) await run(warmUp, release);
  const rows = [];
  for (const one of chosen) rows.push(await compare(one));
  console.log(`${cpus()[0]?.model}, 2 cores, Node ${process.version}. Times include start-up.`);
  console.table(rows);
} finally {
  await rm(scratch, { recursive: true, force: true });
}
