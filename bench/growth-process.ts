import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { packagePath } from "../lib/package-files.js";

export interface Usage {
  seconds: number;
  cpuSeconds: number;
  megabytes: number;
}

export type Workplace = ReturnType<typeof workplace>;

const USAGE_FILE = ".usage.json";
/** The kernel's own account, which misses no peak. No step starts a second process. */
const REPORTER = `import { writeFileSync } from "node:fs";
  process.on("exit", () => writeFileSync("${USAGE_FILE}", JSON.stringify(process.resourceUsage())));`;
/** The answer is "no" or "not enough", which is no failure. */
const NEGATIVE = 3;

/** Runs fresh processes in a folder, with none of the machine's keys or settings, and keeps what the named ones used. */
export function workplace(folder: string, data: string) {
  const measured = new Map<string, Usage>();
  const env = { PATH: process.env.PATH, HOME: folder, RESEARCH_HOME: join(folder, "home") };

  async function node(name: string | null, args: readonly string[], codes: readonly number[]): Promise<void> {
    const reporter = `--import=data:text/javascript,${encodeURIComponent(REPORTER)}`;
    const started = performance.now();
    const child = spawn(process.execPath, [reporter, ...args], { cwd: folder, env, stdio: ["ignore", "pipe", "pipe"] });
    const [output, errors, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
    const seconds = (performance.now() - started) / 1000;
    if (!codes.includes(code))
      throw new Error(`${args.join(" ")} exited ${code}:\n${output.slice(-1000)}${errors.slice(-2000)}`);
    const used: NodeJS.ResourceUsage = JSON.parse(await readFile(join(folder, USAGE_FILE), "utf8"));
    const cpuSeconds = (used.userCPUTime + used.systemCPUTime) / 1e6;
    if (name) measured.set(name, { seconds, cpuSeconds, megabytes: used.maxRSS / 1024 });
  }

  const command = (codes: readonly number[]) => (name: string | null, words: string) =>
    node(name, [packagePath("dist/cli/main.js"), ...words.split(" ")], codes);
  return {
    measured,
    path: (name: string) => join(folder, name),
    /** The built command, which must exit 0. With no name it only prepares a later step. */
    research: command([0]),
    /** The same for a command whose answer may be negative. */
    inquire: command([0, NEGATIVE]),
    /** Work that no command can be made to do at a chosen size. */
    step: (name: string, kind: string, size: number) =>
      node(
        name,
        ["--import", import.meta.resolve("tsx"), packagePath("bench/growth-step.ts"), kind, `${size}`, data],
        [0],
      ),
  };
}
