import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Job, Workflow } from "../../schemas/jobs.js";
import type { Settings } from "../../schemas/settings.js";
import { sha256 } from "../platform/hash.js";
import { inKeyOrder, isRecord } from "../platform/json.js";
import { resolveSettings, shapingSettings } from "../platform/settings/resolve-settings.js";
import { INPUTS } from "./job-inputs.js";

const SLUG_CHARACTERS = 40;
const HASH_CHARACTERS = 10;
const DEFAULTS: Record<string, unknown> = resolveSettings([]);
/** The others, such as the depth, mean nothing to a question. */
const ANSWER_SETTINGS =
  "sources library engine model roles read_locally models no_models lang since until include_domains exclude_domains ask".split(
    " ",
  );

/** The settings that decide a result. Two of the machine's settings decide an answer too. */
export const decidingSettings = (workflow: Workflow, settings: Settings): Job["settings"] => ({
  ...shapingSettings(settings),
  ...(workflow === "ask" && { library: settings.library, ask: settings.ask }),
});

/** Defaults are left out, so that a setting which a later version adds changes nothing. */
export const chosenSettings = (workflow: Workflow, settings: Job["settings"]) =>
  Object.fromEntries(
    Object.entries(settings).filter(
      ([key, value]) =>
        (workflow !== "ask" || ANSWER_SETTINGS.includes(key)) && !isDeepStrictEqual(value, DEFAULTS[key]),
    ),
  );

/** A task id that is the same whenever the same is asked in the same way. */
export function contentId({ workflow, input, settings, previous }: Omit<Job, "task_id">): string {
  const [first] = [INPUTS[workflow].needs.map((key) => input[key]).find(Boolean)].flat();
  const subject = String(input.goal ?? (isRecord(first) ? (first.claim ?? first.name) : first));
  const words = (subject.includes(" ") ? subject : basename(subject))
    .toLowerCase()
    .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu);
  const whole = (words ?? [workflow]).join("-");
  const cut = whole.slice(0, SLUG_CHARACTERS + 1).replace(/-[^-]*$|[\uD800-\uDBFF]$/, "");
  const hash = sha256(
    JSON.stringify({ workflow, input, previous, settings: chosenSettings(workflow, settings) }, inKeyOrder),
  );
  return `${whole.length > SLUG_CHARACTERS ? cut : whole}-${hash.slice(0, HASH_CHARACTERS)}`;
}
