import { resolve } from "node:path";
import { cleanLine } from "../../lib/documents/reading/clean-text.js";
import { overLimit, ResearchError } from "../../lib/platform/errors.js";
import { namedLanguage, shapingSettings } from "../../lib/platform/settings/resolve-settings.js";
import type { Say } from "../../lib/platform/templates/wording.js";
import { utcToday } from "../../lib/platform/time.js";
import { loadTemplates } from "../../lib/results/reports/templates.js";
import type { KeptSources } from "../../lib/retrieval/sources/kept-sources.js";
import type { RunHeader } from "../../lib/runs/run-header.js";
import { resolveTaskId } from "../../lib/runs/task-id.js";
import { detectLanguage } from "../../lib/text/language.js";
import { INPUT_LIMITS } from "../../schemas/common/input-limits.js";
import type { ResearchPlan } from "../../schemas/plan.js";
import { roleUsesChat } from "../../schemas/settings/role-engines.js";
import type { Settings } from "../../schemas/settings.js";

const MAX_QUESTION_LENGTH = INPUT_LIMITS.lineCharacters;

export interface ResearchRequest {
  /** The topic, as a title or a question. */
  goal: string;
  /** What the reader wants to decide or learn. */
  focus?: string | undefined;
  /** Names the run's folder. The same id again resumes the run, or returns it if it has finished. */
  taskId?: string | undefined;
  /**
   * The folder of a finished run, whose claims this one checks again, and with which changes.md compares it.
   * Null is the first of a series, whose changes.md gives only the answer.
   */
  previous?: string | null | undefined;
  /** The folder of a finished run that this question follows up. Its stored sources are searched with the new ones. */
  follow?: string | undefined;
  /** The sub-questions and searches, as `plan` gave them or as they were edited. The run then does not plan. */
  plan?: ResearchPlan | undefined;
  /** Moves an earlier run with this id aside. */
  fresh?: boolean | undefined;
  /** Stops the run, which can then be resumed. */
  signal?: AbortSignal | undefined;
}

function question(name: string, text: unknown): string {
  const line = typeof text === "string" ? cleanLine(text) : "";
  if (line.length <= MAX_QUESTION_LENGTH) return line;
  throw overLimit(`The ${name} has ${line.length} characters`, MAX_QUESTION_LENGTH, "State it in a sentence or two.");
}

export function earlierFolder(previous: unknown, own: string): string | null | undefined {
  if (previous === undefined || previous === null) return previous;
  const hint = "Name an earlier, finished run, and give this one a task id of its own.";
  if (typeof previous !== "string" || previous.trim() === "")
    throw new ResearchError("input-invalid", "The earlier run has no name.", { hint });
  if (resolve(previous) === own) throw new ResearchError("input-invalid", "A run cannot follow itself.", { hint });
  return resolve(previous);
}

/** The fixed wording for what was asked in these words. */
export async function wordingFor(text: string, settings: Settings): Promise<Say> {
  return (await loadTemplates(namedLanguage(settings) ?? detectLanguage(text), settings.templates)).say;
}

export function checkRequest(
  request: ResearchRequest,
  settings: Settings,
  { hasOtherSources = false } = {},
): CheckedRequest {
  const goal = question("goal", request.goal);
  if (!/[\p{L}\p{N}]/u.test(goal))
    throw new ResearchError("input-invalid", "The goal is empty.", {
      hint: 'Give a question or a topic, as in --goal "Do heat pumps cut bills?"',
    });
  const taskId = resolveTaskId(request.taskId, utcToday());
  if (settings.sources.length === 0 && !hasOtherSources)
    throw new ResearchError("source-missing", "No source was given, and --offline rules out the web.", {
      hint: "Pass a file or a folder to --source, or start a library with research library add PATH.",
    });
  if (settings.constraints.length > 0 && !roleUsesChat(settings, "extract") && !roleUsesChat(settings, "normalise"))
    throw new ResearchError("input-invalid", "The local engine cannot apply a constraint.", {
      hint: "Put it in the question, narrow the sources with --scope, --since or --include-domain, or let a chat engine read: --engine, or --role normalise=ENGINE.",
    });
  const asked = {
    task_id: taskId,
    goal,
    focus: question("focus", request.focus) || null,
    settings: shapingSettings(settings),
  };
  const folder = resolve(settings.out, taskId);
  return { asked, folder, previous: earlierFolder(request.previous, folder) };
}

export interface CheckedRequest {
  asked: Pick<
    RunHeader,
    "task_id" | "goal" | "focus" | "settings" | "verify" | "table" | "previous" | "follows" | "plan"
  >;
  folder: string;
  /** The previous run's folder, not yet read. */
  previous?: string | null | undefined;
  /** The texts of the run that it follows. */
  kept?: KeptSources;
}
