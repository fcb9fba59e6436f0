// As root: npm run bench:diagnose -- [--topology clos|wan|campus|fabric]... [--seed N] [--each N]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { netIn } from "../lab/command.js";
import { bystander, faultsOf, KINDS, picker, sitesOf, unreachable, withFaults } from "../lab/faults.js";
import { STYLES, styledLabUp } from "../lab/other-styles.js";

const { values } = parseArgs({
  options: {
    topology: { type: "string", multiple: true, default: ["clos", "wan"] },
    seed: { type: "string", default: "1" },
    each: { type: "string", default: "2" },
  },
});
const [seed, each] = [Number(values.seed), Number(values.each)];
if (
  !values.topology.every((name) => Object.hasOwn(STYLES, name)) ||
  !Number.isInteger(seed) ||
  seed < 0 ||
  !(each >= 1)
) {
  console.error(`Use: [--topology ${Object.keys(STYLES).join("|")}]... [--seed N] [--each FAULTS_OF_A_KIND]`);
  process.exit(2);
}

const PEAK = "process.on('exit',()=>console.error('peak',process.resourceUsage().maxRSS))";
const env = { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(PEAK)}` };

async function timed(lab, cwd, args) {
  const start = performance.now();
  const { code, json, stderr } = await netIn(lab, [...args, "--json"], { cwd, env }).catch(() => ({}));
  return {
    code,
    json,
    seconds: (performance.now() - start) / 1000,
    megabytes: Number(/peak (\d+)/.exec(stderr)?.[1]) / 1024,
  };
}

function casesOf(lab, pick) {
  const faults = faultsOf(lab, pick);
  const draw = (list, count) => {
    const left = [...list];
    return Array.from({ length: Math.min(count, left.length) }, () => left.splice(left.indexOf(pick(left)), 1)[0]);
  };
  const single = KINDS.flatMap((kind) =>
    draw(
      faults.filter((fault) => fault.kind === kind),
      each,
    ),
  );
  const traffic = () => unreachable(lab, ...draw(sitesOf(lab), 2), pick);
  const beside = draw(
    faults.filter(({ between, link }) => between && !link),
    each,
  );
  return [
    ...draw([traffic(), traffic(), traffic()], each).map(({ symptom }) => ({ group: "healthy", symptom, faults: [] })),
    ...single.map((fault) => ({ group: "one fault", symptom: fault.symptom, faults: [fault], blamed: fault })),
    ...draw([traffic(), traffic(), traffic()], each).map(({ symptom, between }) => ({
      group: "unrelated alone",
      symptom,
      faults: [bystander(lab, faults, between, pick)],
    })),
    ...beside.map((fault) => ({
      group: "unrelated beside",
      symptom: fault.symptom,
      faults: [bystander(lab, faults, fault.between, pick), fault],
      blamed: fault,
    })),
  ].filter(({ faults }) => faults.every(Boolean));
}

async function measure(topology) {
  const cwd = mkdtempSync(join(tmpdir(), "research-bench-"));
  const lab = await styledLabUp(`bench${process.pid}-${topology}`, topology);
  const names = Object.keys(lab.routers);
  const rows = [];
  try {
    const query = await timed(lab, cwd, ["query", `show interfaces on ${names[0]}`]);
    for (const { group, symptom, faults, blamed } of casesOf(lab, picker(seed))) {
      const run = await withFaults(lab, faults, () => timed(lab, cwd, ["diagnose", symptom, "--no-memory"]));
      const cause = run.json?.root_cause;
      const isRight = blamed ? cause?.device === blamed.device && cause.kind === blamed.kind : cause === null;
      const guess = symptom.split(" ").find((word) => names.includes(word));
      rows.push({ topology, group, isRight, isGuessed: guess === blamed?.device, query, ...run });
      const injected = faults.map(({ kind, device }) => `${kind} on ${device}`).join(" + ") || "nothing";
      const found = cause ? `${cause.kind} on ${cause.device}` : String(cause);
      console.error(
        `${isRight ? "right" : "WRONG"} ${topology} ${run.seconds.toFixed(1)} s: ${injected}; "${symptom}": ${found}`,
      );
    }
    return rows;
  } finally {
    await lab.down();
    rmSync(cwd, { recursive: true, force: true });
  }
}

const outcomes = await Promise.allSettled(values.topology.map(measure));
const rows = outcomes.flatMap(({ value = [] }) => value);
const table = [...new Set(rows.map(({ topology, group }) => `${topology}, ${group}`))].map((name) => {
  const own = rows.filter(({ topology, group }) => `${topology}, ${group}` === name);
  const seconds = own.map((row) => row.seconds).sort((a, b) => a - b);
  return {
    cases: name,
    right: `${own.filter(({ isRight }) => isRight).length}/${own.length}`,
    "first device named": `${own.filter(({ isGuessed }) => isGuessed).length}/${own.length}`,
    "median s": seconds[seconds.length >> 1].toFixed(1),
    "most s": seconds.at(-1).toFixed(1),
    "most MB": Math.max(...own.map(({ megabytes }) => megabytes)).toFixed(0),
    "net query":
      own[0].query.code !== 0
        ? "failed"
        : `${own[0].query.seconds.toFixed(1)} s, ${own[0].query.megabytes.toFixed(0)} MB`,
  };
});
console.table(table);
for (const { reason } of outcomes) if (reason) throw reason;
