// Times the product at N and 10 N, with no models: npm run bench:growth -- --data DIR [--only SCENARIO]... [--scale X]
// [--keep DIR], which keeps the inputs and runs
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { readWriter } from "./growth-inputs.js";
import { type Usage, workplace } from "./growth-process.js";
import { SCENARIOS } from "./growth-scenarios.js";

const TARGET_RATIO = 12;
/** A step at this size is all start-up. */
const LEAST_SIZE = 2;
/** Less than this at N is within the noise of start-up, so a ratio to it would mean nothing. */
const LEAST_WORK_SECONDS = 0.1;

const { values } = parseArgs({
  options: {
    data: { type: "string", default: "../shared/data" },
    only: { type: "string", multiple: true, default: Object.keys(SCENARIOS) },
    scale: { type: "string", default: "1" },
    keep: { type: "string" },
  },
});
const scenarios = values.only.map((name) => {
  const scenario = SCENARIOS[name];
  if (!scenario) throw new Error(`There is no scenario ${name}. Choose from ${Object.keys(SCENARIOS).join(", ")}.`);
  return { name, ...scenario };
});
const data = resolve(values.data);
const newWriter = await readWriter(data);
const scratch = values.keep ? resolve(values.keep) : await mkdtemp(join(tmpdir(), "research-bench-"));

function rowOf(size: number, least: Usage, small: Usage, large: Usage) {
  const both = (field: keyof Usage, digits: number) =>
    [small, large].map((one) => one[field].toFixed(digits)).join(", ");
  const work = small.cpuSeconds - least.cpuSeconds;
  const ratio = work < LEAST_WORK_SECONDS ? null : Number(((large.cpuSeconds - least.cpuSeconds) / work).toFixed(1));
  return {
    N: size,
    "start-up, CPU s": Number(least.cpuSeconds.toFixed(2)),
    "CPU s": both("cpuSeconds", 2),
    "wall s": both("seconds", 2),
    "wall ratio": Number((large.seconds / small.seconds).toFixed(1)),
    "CPU ratio less start-up": ratio,
    MB: both("megabytes", 0),
  };
}

try {
  const rows: Record<string, ReturnType<typeof rowOf>> = {};
  const missed: string[] = [];
  for (const { name, size: usual, megabytes, play } of scenarios) {
    const size = Math.ceil(usual * Number(values.scale));
    const measured: Map<string, Usage>[] = [];
    for (const each of [LEAST_SIZE, size, 10 * size]) {
      const folder = join(scratch, `${name}-${each}`);
      await mkdir(folder, { recursive: true });
      const place = workplace(folder, data);
      await play(each, place, newWriter());
      measured.push(place.measured);
      if (!values.keep) await rm(folder, { recursive: true });
    }
    for (const step of measured[0]?.keys() ?? []) {
      const [least, small, large] = measured.map((usages) => usages.get(step));
      if (!least || !small || !large) throw new Error(`"${step}" was not run at every size.`);
      const row = rowOf(size, least, small, large);
      rows[step] = row;
      console.error(`${step}: ${JSON.stringify(row)}`);
      if (Math.max(row["wall ratio"], row["CPU ratio less start-up"] ?? 0) > TARGET_RATIO)
        missed.push(`${step} (time)`);
      if (large.megabytes > megabytes) missed.push(`${step} (over ${megabytes} MB)`);
    }
  }
  console.log(`${cpus()[0]?.model}, Node ${process.version}. Pairs are at N and 10 N.`);
  console.table(rows);
  console.log(`Target of ${TARGET_RATIO} times: ${missed.length > 0 ? `missed by ${missed.join(", ")}` : "met"}.`);
} finally {
  if (!values.keep) await rm(scratch, { recursive: true, force: true });
}
