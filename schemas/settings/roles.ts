import Type from "typebox";
import { Closed, Dollars, Text } from "../common/fields.js";
import { ENGINE_NAMES } from "./engines.js";
import { means, Section } from "./section.js";

/** A server of the user's own may run on a CPU, at a few tokens a second. */
export const CALL_SECONDS = { plan: 180, extract: 180, normalise: 300, judge: 180, write: 300, ownServer: 900 };

const role = (work: string, timeout_s: number, max_tokens: number, effort: "low" | "medium") =>
  Section({
    engine: means(`The engine that ${work}, which is otherwise \`engine\`.`, Type.Optional(Type.Enum(ENGINE_NAMES))),
    model: means(`The chat model that ${work}.`, Type.Optional(Text)),
    effort: means("How hard the model thinks in this role.", Type.Enum(["low", "medium", "high"], { default: effort })),
    timeout_s: means(
      `The seconds for one call, with its retries and its repair: otherwise ${timeout_s} with Claude, OpenAI and Azure, and ${CALL_SECONDS.ownServer} with any other server.`,
      Type.Optional(Type.Number({ exclusiveMinimum: 0, maximum: 3600 })),
    ),
    max_tokens: means(
      "The longest reply, up to 35 % of a small window.",
      Type.Integer({ minimum: 16, default: max_tokens }),
    ),
  });

/** The kinds of work in a run, each of which can have an engine and a model of its own. */
export const RoleSettings = Section({
  plan: role("scopes the question and writes every kind of query", CALL_SECONDS.plan, 4000, "medium"),
  extract: role("takes claims from passages", CALL_SECONDS.extract, 3000, "low"),
  normalise: role("merges claims that say the same", CALL_SECONDS.normalise, 8000, "medium"),
  judge: role("judges the stance of each quote and reads for answers", CALL_SECONDS.judge, 3000, "low"),
  write: role("writes the report", CALL_SECONDS.write, 4000, "medium"),
});
export type RoleSettings = Type.Static<typeof RoleSettings>;
export type Role = keyof RoleSettings;

/** In US dollars for a million tokens. */
export const Price = Closed({
  model: Text,
  input: Dollars,
  output: Dollars,
  cache_read: Type.Optional(Dollars),
  cache_write: Type.Optional(Dollars),
});
export type Price = Type.Static<typeof Price>;
