import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Job } from "../../schemas/jobs.js";
import { isRecord } from "../documents/json-lines.js";
import { sha256 } from "../hash.js";
import { resolveSettings } from "../settings/resolve-settings.js";
import { INPUTS } from "./job-inputs.js";

const SLUG_CHARACTERS = 40;
const HASH_CHARACTERS = 10;
const DEFAULTS: Record<string, unknown> = resolveSettings([]);
/** Settings that are the machine's in other workflows, and decide an answer. */
export const ANSWER_SETTINGS = ["library", "ask"];

const sorted = (_: string, value: unknown) =>
  isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

/** Defaults are left out, so that a setting which a later version adds changes nothing. */
export const chosenSettings = (settings: Record<string, unknown>) =>
  Object.fromEntries(Object.entries(settings).filter(([key, value]) => !isDeepStrictEqual(value, DEFAULTS[key])));

/** A task id that is the same whenever the same is asked in the same way. */
export function contentId({ workflow, input, settings }: Omit<Job, "task_id">): string {
  const [first] = [INPUTS[workflow].needs.map((key) => input[key]).find(Boolean)].flat();
  const subject = String(input.goal ?? (isRecord(first) ? first.claim : first));
  const words = (subject.includes(" ") ? subject : basename(subject))
    .toLowerCase()
    .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu);
  const whole = (words ?? [workflow]).join("-");
  const cut = whole.slice(0, SLUG_CHARACTERS + 1).replace(/-[^-]*$|[\uD800-\uDBFF]$/, "");
  const hash = sha256(JSON.stringify([workflow, input, chosenSettings(settings)], sorted));
  return `${whole.length > SLUG_CHARACTERS ? cut : whole}-${hash.slice(0, HASH_CHARACTERS)}`;
}
