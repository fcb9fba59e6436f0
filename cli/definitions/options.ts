import type { InferredOptionTypes, Options } from "yargs";
import { DEPTHS, LENGTHS, RISKS, TIERS } from "../../schemas/common/vocabulary.js";
import { ENGINE_NAMES } from "../../schemas/settings/engines.js";
import { SERVICE_NAMES } from "../../schemas/settings/services.js";

export const text = (describe: string) => ({ type: "string", requiresArg: true, describe }) as const;
/** One value each time that it is given, so that it cannot swallow a positional argument after it. */
export const texts = (describe: string) => ({ type: "string", array: true, nargs: 1, describe }) as const;
export const flag = (describe: string) => ({ type: "boolean", describe }) as const;
export const number = (describe: string) => ({ type: "number", requiresArg: true, describe }) as const;
export const oneOf = (names: readonly string[]) => `${names.slice(0, -1).join(", ")} or ${names.at(-1)}`;

export const argument = (describe: string) => ({ type: "string", demandOption: true, describe }) as const;
export const words = (describe: string) => ({ ...argument(describe), array: true }) as const;

export const RUN_ARGUMENT = argument("A task id or a folder");

export const OUTPUT_OPTIONS = {
  json: flag("Print one JSON value and nothing else"),
  quiet: flag("Print no progress"),
} satisfies Record<string, Options>;

export const LOCAL_MODEL_OPTIONS = {
  offline: flag("Open no connection beyond loopback"),
  "require-models": flag("Pause if a local model cannot be had (the default)"),
  "no-models": flag("Use keywords and checks in code alone"),
} satisfies Record<string, Options>;

export const MODEL_OPTIONS = {
  engine: text(`${oneOf(ENGINE_NAMES)} (default: local)`),
  model: text("The chat model's id, for every role that names none"),
  ...LOCAL_MODEL_OPTIONS,
} satisfies Record<string, Options>;

export const ROLE_OPTIONS = {
  "read-locally": flag("Use the chat engine only to plan and to write"),
  role: texts("Give roles their own engine and model, as in plan,write=openai:MODEL"),
} satisfies Record<string, Options>;

export const OUT_OPTION = { out: text("Where runs are kept (default: _outputs/research)") };

const DEBUG_OPTIONS = {
  debug: flag("Show all three debug views on stderr"),
  "debug-llm": flag("Show each prompt and reply, with thinking, tokens and cost"),
  "debug-tools": flag("Show each search and each step of the local engine"),
  "debug-graph": flag("Show node transitions and the time by step"),
  "debug-output": text("Append the debug views to this file instead"),
} satisfies Record<string, Options>;

export const DEBUG_FLAGS = Object.keys(DEBUG_OPTIONS) as (keyof typeof DEBUG_OPTIONS)[];

export const RUN_OPTIONS = {
  goal: text("The topic, as a title or a question"),
  focus: text("What you want to decide or learn"),
  "task-id": text("Names the run's folder; the same id resumes it. {date} is filled in"),
  // A run has no positional argument, so this one can take all the paths that a shell pattern gives.
  source: { ...text(`A file, folder, URL, library:NAME, ${oneOf(SERVICE_NAMES)}`), array: true },
  scope: text("A place, group or other words that the answer has to be about"),
  constraint: texts("A constraint for a chat engine to apply"),
  hypothesis: texts("A claim to test"),
  depth: text(`${DEPTHS.join(", ")} (default: standard)`),
  length: text(`Of a report that a chat model writes: ${LENGTHS.join(", ")} (default: standard)`),
  lang: text("The report's language: en, ja, zh (default: the goal's)"),
  since: text("Leave out older documents: a date, or a period such as 7d"),
  until: text("Leave out later documents, and weigh evidence as of this date"),
  "include-domain": texts("Read only this domain"),
  "exclude-domain": texts("Never read this domain"),
  tier: text(`The tier of documents with no tier and no URL: ${TIERS.join(", ")} (default: B)`),
  risk: text(`${RISKS.join(", ")} (default: normal)`),
  overview: flag("With --risk low, let one source do for minor claims"),
  "max-searches": text("The most searches in the whole run"),
  "max-tokens": text("The most tokens to and from a chat model"),
  "max-cost": text("The most to spend on models and searches, in US dollars"),
  "max-time": text("Start no new round after this long, such as 10m"),
  ...OUT_OPTION,
  previous: text("A finished run, by task id or folder: check its claims again, and write changes.md"),
  fresh: flag("Move an earlier run with this id aside"),
  sign: text("Sign the audit pack with this Ed25519 private key, a PEM file"),
  ...MODEL_OPTIONS,
  ...ROLE_OPTIONS,
  ...OUTPUT_OPTIONS,
  ...DEBUG_OPTIONS,
} satisfies Record<string, Options>;

type RunOption = keyof typeof RUN_OPTIONS;

/** In the order given, which is that of --help. */
export const runOptions = <Name extends RunOption>(...names: Name[]) =>
  Object.fromEntries(names.map((name) => [name, RUN_OPTIONS[name]])) as Pick<typeof RUN_OPTIONS, Name>;

export function runOptionsExcept<Name extends RunOption>(...names: Name[]): Omit<typeof RUN_OPTIONS, Name> {
  return runOptions(...(Object.keys(RUN_OPTIONS) as RunOption[]).filter((name) => !names.includes(name as Name)));
}

export type Flags = Partial<InferredOptionTypes<typeof RUN_OPTIONS>>;
