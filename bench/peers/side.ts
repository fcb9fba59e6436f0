import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { onTwoCores, plainEnvironment, treePeakMegabytes } from "../measure.js";

/** One side of a comparison: a process that answers each line of JSON with another, and times its own work. */
export function startSide<Request, Answer>(commandLine: readonly string[]) {
  const [command = "", ...args] = onTwoCores(commandLine);
  const child = spawn(command, args, { env: plainEnvironment(), stdio: ["pipe", "pipe", "inherit"] });
  const closed = once(child, "close");
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  // A side that has died is reported by its missing answer.
  child.stdin.on("error", () => {});
  return {
    async ask(request: Request): Promise<Answer> {
      child.stdin.write(`${JSON.stringify(request)}\n`);
      const { done, value } = await answers.next();
      if (done) throw new Error(`${commandLine.join(" ")} ended without an answer.`);
      return JSON.parse(value);
    },
    /** Gives its peak memory, in megabytes. */
    async close(): Promise<number> {
      const megabytes = await treePeakMegabytes(child.pid ?? -1);
      child.stdin.end();
      await closed;
      return megabytes;
    },
  };
}

/** The other end, for a side that is written in TypeScript. */
export async function serve<Request, Answer>(answer: (request: Request) => Promise<Answer>): Promise<void> {
  for await (const line of createInterface(process.stdin)) console.log(JSON.stringify(await answer(JSON.parse(line))));
}

export async function timed<Result>(work: () => Promise<Result>): Promise<{ seconds: number; result: Result }> {
  const started = performance.now();
  const result = await work();
  return { seconds: (performance.now() - started) / 1000, result };
}
