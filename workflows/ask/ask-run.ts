import { withRuntime } from "../../lib/platform/runtime/runtime.js";
import { resolveSettings } from "../../lib/platform/settings/resolve-settings.js";
import type { AskResult } from "../../schemas/ask.js";
import type { ResearchEvent } from "../../schemas/events.js";
import type { SettingsInput } from "../../schemas/settings.js";
import { openPorts } from "./open-ports.js";
import { checkQuestion } from "./request.js";

export interface AskRunOptions {
  /** Goes on with this thread, or starts it. */
  threadId?: string | undefined;
  /** The keys of research.config.yaml. `sources` and `library` are not read. */
  settings?: SettingsInput;
  /** The process's by default. */
  env?: Record<string, string | undefined>;
  onEvent?: (event: ResearchEvent) => void;
  signal?: AbortSignal | undefined;
}

/** Answers a question from the sources that a finished run stores. Its folder is only read. */
export async function askRun(folder: string, question: string, options: AskRunOptions = {}): Promise<AskResult> {
  const { threadId, env = process.env, onEvent, signal } = options;
  const settings = resolveSettings([{ origin: "the options", values: options.settings ?? {} }]);
  checkQuestion(question);
  return withRuntime({ settings, env, onEvent, signal }, async (runtime) => {
    // LangGraph is slow to load, and whoever imports the package may never ask.
    const { ask } = await import("./ask.js");
    const ports = await openPorts(runtime, folder);
    return ask({ question, threadId }, ports, runtime).finally(ports.close);
  });
}
