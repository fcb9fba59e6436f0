import type { Argv } from "yargs";

export function addWorkerCommand(cli: Argv, signal: AbortSignal): void {
  cli.command(
    "worker",
    "Run the jobs and schedules in the database at RESEARCH_DATABASE_URL",
    (command) =>
      command.options({
        concurrency: { type: "number", requiresArg: true, default: 4, describe: "How many jobs to run at once" },
      }),
    async ({ concurrency }) => {
      process.exitCode = await (await import("../commands/worker.js")).worker(concurrency, signal);
    },
  );
}
