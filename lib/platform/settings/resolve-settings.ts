import { normalize } from "node:path";
import { Ajv, type ErrorObject } from "ajv";
import envPaths from "env-paths";
import { closest } from "fastest-levenshtein";
import { SERVICE_NAMES } from "../../../schemas/settings/services.js";
import { Settings } from "../../../schemas/settings.js";
import { parseDate } from "../dates.js";
import { ResearchError } from "../errors.js";
import { isRecord } from "../json.js";
import { DAY_MS, utcDay } from "../time.js";
import { assertModelHasEngine, dropMovedModels, splitRoles } from "./role-choices.js";

/** One place that settings come from, named for error messages. */
export interface SettingsLayer {
  origin: string;
  values: Record<string, unknown>;
}

// Every process compiles this at its start, where checking and optimising our own schema would double the wait.
const quickly = { validateSchema: false, meta: false, code: { optimize: false } };
const validate = new Ajv({
  ...quickly,
  strict: false,
  useDefaults: true,
  coerceTypes: "array",
  verbose: true,
}).compile<Settings>(Settings);
const RELATIVE_DAYS = /^(\d{1,5})([dwmy])$/;
const DAYS = { d: 1, w: 7, m: 30, y: 365 } as const;

function invalid(message: string, hint = "docs/reference/settings.md lists every setting."): ResearchError {
  return new ResearchError("settings-invalid", message, { hint });
}

function explain(error: ErrorObject | undefined, origin: string): ResearchError {
  const path = error?.instancePath.slice(1).replaceAll("/", ".") ?? "";
  if (error?.keyword === "additionalProperties") {
    const key = String(error.params.additionalProperty);
    const nearest = closest(key, Object.keys(error.parentSchema?.properties));
    return invalid(`Unknown setting "${path ? `${path}.` : ""}${key}" in ${origin}.`, `Did you mean "${nearest}"?`);
  }
  const allowed =
    error?.keyword === "enum" ? `one of ${error.params.allowedValues.join(", ")}` : error?.parentSchema?.description;
  const demand = allowed ? `must be ${allowed}` : error?.message;
  const given = Number.isNaN(error?.data) ? "something that is not a number" : JSON.stringify(error?.data).slice(0, 80);
  return invalid(`The setting "${path}" in ${origin} ${demand}, but it is ${given}.`);
}

export function mergeInto(merged: Record<string, unknown>, values: Record<string, unknown>): void {
  for (const [key, value] of Object.entries(values)) {
    const earlier = merged[key];
    if (isRecord(value) && isRecord(earlier)) mergeInto(earlier, value);
    else if (value !== undefined) merged[key] = structuredClone(value);
  }
}

function day(name: string, text: string): string {
  const parsed = parseDate(text);
  if (parsed) return parsed;
  throw invalid(
    `--${name} ${text} is not a date that can be read only one way.`,
    `Write it as YYYY-MM-DD${name === "since" ? ", or as a period such as 7d" : ""}.`,
  );
}

/** Merges layers, later over earlier, and checks each so that an error can say where the value came from. */
export function resolveSettings(layers: readonly SettingsLayer[]): Settings {
  const merged: Record<string, unknown> = {};
  for (const { origin, values } of layers) {
    const given = Object.fromEntries(
      Object.entries(values).filter(([, value]) => value !== undefined && value !== null),
    );
    const checked = structuredClone(given);
    if (!validate(checked)) throw explain(validate.errors?.[0], origin);
    if (checked.no_models && checked.require_models)
      throw invalid("--no-models and --require-models exclude each other.", "Give one of them.");
    const { require_models: _, ...rest } = given;
    dropMovedModels(merged.roles, rest.roles);
    mergeInto(merged, checked.require_models ? { ...rest, no_models: false } : rest);
  }
  if (!validate(merged)) throw explain(validate.errors?.[0], "the settings");
  assertModelHasEngine(merged);
  if (merged.retrieval.semantic_weight + merged.retrieval.keyword_weight === 0)
    throw invalid("retrieval.semantic_weight and retrieval.keyword_weight are both 0.", "Raise one of them.");
  if (merged.until) merged.until = day("until", merged.until);
  if (merged.since && !RELATIVE_DAYS.test(merged.since)) {
    merged.since = day("since", merged.since);
    if (merged.until && merged.since > merged.until)
      throw invalid(`--since ${merged.since} is after --until ${merged.until}.`, "Swap them.");
  }
  return merged;
}

/** Settings with one more layer over them, checked as any other is. */
export const withLayer = (
  settings: Record<string, unknown>,
  origin: string,
  values: Record<string, unknown>,
): Settings =>
  resolveSettings([
    { origin: "the settings", values: settings },
    { origin, values },
  ]);

/** The first day of the window. A period such as `7d` is counted back from the run's as-of date. */
export function firstDay(since: string | undefined, asOf: string): string | null {
  const [, amount, unit] = RELATIVE_DAYS.exec(since ?? "") ?? [];
  if (!unit) return since ?? null;
  const timeMs = Date.parse(asOf) - Number(amount) * DAYS[unit as keyof typeof DAYS] * DAY_MS;
  return utcDay(Math.max(timeMs, Date.parse("0001-01-01")));
}

/** The language that `lang` names, without its region. */
export const namedLanguage = ({ lang }: Pick<Settings, "lang">) => lang?.toLowerCase().split(/[-_]/)[0];

export const homeFolder = (settings: Settings) =>
  settings.home ?? envPaths("research-orchestrator", { suffix: "" }).data;

/** These say where and how work is done, and may be changed to let a paused run go on. */
const NOT_SHAPING = new Set([
  ...`out home offline templates library reading chunking retrieval ask chat roles prices fetch search
  server net sign allow_hosts`.split(/\s+/),
  ...SERVICE_NAMES.map((name) => `${name}_url`),
]);

/** The settings that a job takes from the machine that runs it, unless it names them. */
export const machineSettings = (settings: Settings): Record<string, unknown> => ({
  ...Object.fromEntries(Object.entries(settings).filter(([key]) => NOT_SHAPING.has(key))),
  roles: splitRoles(settings).machine,
});

/** The settings that shape a result. A run is resumed or reused only when they are the same. */
export function shapingSettings(settings: Settings): Record<string, unknown> {
  const shaping = Object.fromEntries(Object.entries(settings).filter(([key]) => !NOT_SHAPING.has(key)));
  const roles = splitRoles(settings).chosen;
  return {
    ...shaping,
    ...(roles && { roles }),
    sources: settings.sources.map((path) =>
      path.includes("://") ? path : normalize(path).replace(/(?<=.)[\\/]$/, ""),
    ),
  };
}

/** Stored shaping settings, with the default of each that they lack. */
export function withDefaults(stored: Record<string, unknown>): Record<string, unknown> {
  const filled = shapingSettings(resolveSettings([]));
  mergeInto(filled, stored);
  return filled;
}
