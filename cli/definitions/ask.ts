import type { Argv, InferredOptionTypes, Options } from "yargs";
import { MODEL_OPTIONS, OUTPUT_OPTIONS, text, texts } from "./options.js";

const ASK_OPTIONS = {
  library: text("The library to answer from (default: default)"),
  source: texts("A file or folder to answer from instead"),
  thread: text("Go on with this thread, or start it"),
  system: text("Further instructions for the chat model's answer"),
  temperature: text("From 0 to 2, where the chat model takes it"),
  ...MODEL_OPTIONS,
  engine: text("local quotes the best sentences; claude or openai writes an answer (default: local)"),
  model: text("The chat model's id"),
  ...OUTPUT_OPTIONS,
} satisfies Record<string, Options>;

export type AskFlags = InferredOptionTypes<typeof ASK_OPTIONS> & { question: string[] | undefined };

export function addAskCommand(cli: Argv, signal: AbortSignal): void {
  cli.command(
    "ask [question..]",
    "Answer a question from your documents, or open a chat",
    (command) =>
      command
        .positional("question", { type: "string", array: true, describe: "Leave it out to chat in the terminal" })
        .options(ASK_OPTIONS)
        .conflicts("library", "source")
        .example('$0 ask "What does the coating cost?" --source notes/', ""),
    async (flags) => {
      process.exitCode = await (await import("../commands/ask.js")).ask(flags, signal);
    },
  );
}
