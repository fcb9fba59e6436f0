import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { sum } from "../lib/lists.js";
import { packagePath } from "../lib/package-files.js";
import { clearServices } from "./service-variables.js";

const CORES = 2;
const SAMPLE_MS = 200;

/** The resident memory of a process and all below it. */
export async function treeMegabytes(root: number): Promise<number> {
  const { stdout } = await promisify(execFile)("ps", ["-A", "-o", "pid=,ppid=,rss="]);
  const rows = stdout
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/).map(Number));
  const below = (pid: number | undefined): number =>
    sum(rows.map(([own, parent, kilobytes = 0]) => (own === pid ? kilobytes : parent === pid ? below(own) : 0)));
  return below(root) / 1024;
}

/** Runs the built command on two cores, with none of the machine's keys or settings. */
export async function measureCommand(args: readonly string[], variables: Record<string, string>) {
  const env = { ...process.env };
  clearServices(env);
  Object.assign(env, variables);
  const pinned =
    process.platform === "linux" && availableParallelism() > CORES ? ["taskset", "-c", `0-${CORES - 1}`] : [];
  const [command = "", ...rest] = [...pinned, process.execPath, packagePath("dist/cli/main.js"), ...args];
  const started = performance.now();
  const child = spawn(command, rest, { env, stdio: ["ignore", "pipe", "pipe"] });
  const output = text(child.stdout);
  let progress = "";
  let peakMegabytes = 0;
  child.stderr.setEncoding("utf8").on("data", (piece: string) => {
    progress += piece;
  });
  const sampler = setInterval(async () => {
    const megabytes = await treeMegabytes(child.pid ?? -1);
    peakMegabytes = Math.max(peakMegabytes, megabytes);
  }, SAMPLE_MS);
  const [code] = await once(child, "close");
  clearInterval(sampler);
  if (code !== 0 && code !== 3) throw new Error(`research ${args.join(" ")} exited ${code}:\n${progress}`);
  const steps = Object.fromEntries(
    [...progress.matchAll(/^\s*([^:\n]+):.*\(([\d.]+) s\)$/gm)].map(([, step, seconds]) => [step, Number(seconds)]),
  );
  return {
    code,
    stdout: await output,
    seconds: Math.round((performance.now() - started) / 100) / 10,
    peakMegabytes: Math.round(peakMegabytes),
    steps,
  };
}
