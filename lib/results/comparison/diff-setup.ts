import { isDeepStrictEqual } from "node:util";
import type { SetupChange } from "../../../schemas/comparison.js";
import { rulesVersionOf } from "../../rules/versions/registry.js";
import type { ComparedPack } from "../../runs/compared-run.js";

/** These choose the evidence, or are told by the engine's own record. */
const NOT_METHOD = ["sources", "since", "until", "engine", "model", "models", "no_models"];

/** What differs between two runs other than their evidence. */
export function setupChanges(earlier: ComparedPack, later: ComparedPack): SetupChange[] {
  const compare = (kind: SetupChange["kind"], name: string, read: (pack: ComparedPack) => unknown): SetupChange[] => {
    const [from, to] = [read(earlier) ?? null, read(later) ?? null];
    return isDeepStrictEqual(from, to) ? [] : [{ kind, name, from, to }];
  };
  const settings = Object.keys({ ...earlier.settings, ...later.settings }).filter((key) => !NOT_METHOD.includes(key));
  const tierRules = compare("rules", "tier rules", ({ rules }) => rules.tier_rules);
  return [
    ...compare("question", "goal", ({ goal }) => goal),
    ...compare("question", "focus", ({ focus }) => focus),
    ...compare("engine", "engine", ({ engine }) => engine.name),
    ...compare("models", "local models", ({ engine }) =>
      engine.models.map(({ id, revision, precision }) => `${id}@${revision} (${precision})`),
    ),
    ...compare("models", "chat models", ({ engine }) => engine.chat_models),
    ...compare("program", "program version", ({ program_version }) => program_version),
    ...compare("rules", "rules version", rulesVersionOf),
    ...settings.flatMap((key) => compare("settings", key, (pack) => Reflect.get(pack.settings, key))),
    ...tierRules.map((change) => ({
      ...change,
      from: earlier.rules.tier_rules.filter(
        (rule) => !later.rules.tier_rules.some((one) => isDeepStrictEqual(one, rule)),
      ),
      to: later.rules.tier_rules.filter(
        (rule) => !earlier.rules.tier_rules.some((one) => isDeepStrictEqual(one, rule)),
      ),
    })),
  ];
}
