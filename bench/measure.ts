import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { sum } from "../lib/platform/lists.js";
import { packagePath } from "../lib/platform/package-files.js";
import { clearServices } from "./service-variables.js";

const CORES = 2;
const SAMPLE_MS = 200;

/** A process and all below it. */
async function treeOf(root: number): Promise<{ pid: number; kilobytes: number }[]> {
  const { stdout } = await promisify(execFile)("ps", ["-A", "-o", "pid=,ppid=,rss="]);
  const rows = stdout
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/).map(Number));
  const below = (top: number): { pid: number; kilobytes: number }[] =>
    rows.flatMap(([pid = 0, parent, kilobytes = 0]) =>
      pid === top ? { pid, kilobytes } : parent === top ? below(pid) : [],
    );
  return below(root);
}

/** The resident memory of a process and all below it. */
export async function treeMegabytes(root: number): Promise<number> {
  return sum((await treeOf(root)).map(({ kilobytes }) => kilobytes)) / 1024;
}

/** The sum of the peaks that Linux has recorded for them. Unlike sampling, it takes no time from what is being timed. */
export async function treePeakMegabytes(root: number): Promise<number> {
  const statuses = await Promise.all((await treeOf(root)).map(({ pid }) => readFile(`/proc/${pid}/status`, "utf8")));
  return Math.round(sum(statuses.map((status) => Number(/^VmHWM:\s*(\d+)/m.exec(status)?.[1] ?? 0))) / 1024);
}

/** The environment with none of the machine's keys or settings. */
export function plainEnvironment(): NodeJS.ProcessEnv {
  const env = { ...process.env };
  clearServices(env);
  return env;
}

export function onTwoCores(commandLine: readonly string[]): readonly string[] {
  const pinnable = process.platform === "linux" && availableParallelism() > CORES;
  return pinnable ? ["taskset", "-c", `0-${CORES - 1}`, ...commandLine] : commandLine;
}

/**
 * Runs the built command, or another build's `main`, on two cores, with none of the machine's keys or settings.
 * One that is cut off at `limitSeconds` has a null code.
 */
export async function measureCommand(
  args: readonly string[],
  variables: Record<string, string>,
  main = packagePath("dist/cli/main.js"),
  limitSeconds = 0,
) {
  const env = { ...plainEnvironment(), ...variables };
  const [command = "", ...rest] = onTwoCores([process.execPath, main, ...args]);
  const started = performance.now();
  const limit = { timeout: limitSeconds * 1000, killSignal: "SIGKILL" } as const;
  const child = spawn(command, rest, { env, stdio: ["ignore", "pipe", "pipe"], ...limit });
  const output = text(child.stdout);
  const secondsSoFar = () => Math.round((performance.now() - started) / 100) / 10;
  let provisional: { seconds: number; answer: string } | undefined;
  let progress = "";
  let peakMegabytes = 0;
  child.stderr.setEncoding("utf8").on("data", (piece: string) => {
    progress += piece;
    const [, answer] = /Provisional answer: (.*)\n/.exec(progress) ?? [];
    if (answer) provisional ??= { seconds: secondsSoFar(), answer };
  });
  const sampler = setInterval(async () => {
    const megabytes = await treeMegabytes(child.pid ?? -1);
    peakMegabytes = Math.max(peakMegabytes, megabytes);
  }, SAMPLE_MS);
  const [code] = await once(child, "close");
  clearInterval(sampler);
  if (code !== 0 && code !== 3 && !child.killed)
    throw new Error(`research ${args.join(" ")} exited ${code}:\n${progress}`);
  const steps = Object.fromEntries(
    [...progress.matchAll(/^\s*([^:\n]+):.*\(([\d.]+) s\)$/gm)].map(([, step, seconds]) => [step, Number(seconds)]),
  );
  return {
    code,
    stdout: await output,
    seconds: secondsSoFar(),
    provisional,
    peakMegabytes: Math.round(peakMegabytes),
    steps,
  };
}
