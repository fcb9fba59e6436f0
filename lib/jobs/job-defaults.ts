import { isBlank, meaningOf, plainKey } from "./job-keys.js";
import { findPath } from "./job-paths.js";

/** Nothing of these is left to a worker, which would otherwise use its own. */
const CARRIED_FLAGS = ["focus", "fresh", "offline", "require_models", "sign"];
const MODEL_CHOICE = ["no_models", "require_models"];

type Values = Record<string, unknown>;

const byMeaning = (values: Values) =>
  Object.entries(values).flatMap(([key, value]) => (isBlank(value) ? [] : { key, value, meaning: meaningOf(key) }));

/** A file's defaults without those that a flag beats. The flags themselves are in the command's settings. */
export function underFlags(defaults: Values, flags: Values): Values {
  // A flag's path starts in the current folder, and a default's beside the file.
  const sign = typeof flags.sign === "string" ? (findPath(flags.sign, ".") ?? flags.sign) : undefined;
  const given = byMeaning({ ...flags, sign });
  const beaten = given.flatMap(({ meaning }) => (MODEL_CHOICE.includes(meaning) ? MODEL_CHOICE : meaning));
  return Object.fromEntries([
    ...byMeaning(defaults).flatMap(({ key, value, meaning }) =>
      beaten.includes(meaning) ? [] : [[plainKey(key), value]],
    ),
    ...given.flatMap(({ value, meaning }) => (CARRIED_FLAGS.includes(meaning) ? [[meaning, value]] : [])),
  ]);
}
