import Type from "typebox";
import { Closed, Share, Text, Texts } from "./common/fields.js";
import { DEPTHS, LENGTHS, RISKS, TIERS } from "./common/vocabulary.js";
import { AskSettings } from "./settings/ask.js";
import { ChatSettings } from "./settings/chat.js";
import { ENGINE_NAMES } from "./settings/engines.js";
import { FetchSettings } from "./settings/fetch.js";
import { ChunkingSettings, RetrievalSettings } from "./settings/library.js";
import { NetSettings } from "./settings/net.js";
import { ReadingSettings } from "./settings/reading.js";
import { Price, RoleSettings } from "./settings/roles.js";
import { SearchSettings } from "./settings/search.js";
import { means, Section } from "./settings/section.js";
import { ServerSettings } from "./settings/server.js";
import { settingOfEach } from "./settings/services.js";

const list = () => Type.Array(Type.String({ minLength: 1, maxLength: 2000 }), { default: [], maxItems: 1000 });
const off = () => Type.Boolean({ default: false });

export const TierRule = Closed({ tier: Type.Enum(TIERS), reason: Text, domains: Texts });

export const TerminationConfig = Section({
  complete_coverage: means(
    "The share of the sub-questions that must have evidence before a run may stop early as `complete`.",
    Type.With(Share, { default: 0.75 }),
  ),
  partial_coverage: means(
    "A run of `verify` that searched a smaller share of its claims is `insufficient`.",
    Type.With(Share, { default: 0.55 }),
  ),
  confidence_change: means(
    "A smaller mean change in the confidence of claims counts as converged.",
    Type.With(Share, { default: 0.02 }),
  ),
  evidence_per_search: means(
    "A run stops for low utility when a search brings less new independent evidence than this.",
    Type.Number({ minimum: 0, default: 0.15 }),
  ),
  watched_claims: means("How many claims the test of convergence looks at.", Type.Integer({ minimum: 1, default: 12 })),
  window_rounds: means(
    "How many rounds the tests of convergence and utility look back.",
    Type.Integer({ minimum: 1, default: 2 }),
  ),
});
export type TerminationConfig = Type.Static<typeof TerminationConfig>;

export const Settings = Closed({
  sources: means("The files, folders, URLs, libraries and search services to read.", list()),
  engine: means(
    "Who proposes claims and stances: the local models, or a chat model.",
    Type.Enum(ENGINE_NAMES, { default: "local" }),
  ),
  model: means("The chat model for every role of `engine` that names none.", Type.Optional(Text)),
  read_locally: means(
    "Leaves extracting, merging and judging to the local engine, so that a chat model only plans and writes.",
    Type.Optional(Type.Boolean()),
  ),
  chat: ChatSettings,
  roles: RoleSettings,
  prices: means(
    "Chat models' prices in US dollars for a million tokens. Cached tokens with no price cost as much as input.",
    Type.Array(Price, { default: [] }),
  ),
  fetch: FetchSettings,
  search: SearchSettings,
  allow_hosts: means("Private hosts from which pages may be fetched, as `host` or `host:port`.", list()),
  ...settingOfEach("_url", ({ title, selfHosted }) =>
    means(selfHosted ? `The address of your ${title} server.` : `Replaces ${title}'s address.`, Type.Optional(Text)),
  ),
  scope: means(
    "Words that the answer has to be about. The local engine reads no document that has none of them.",
    Type.Optional(Type.String({ minLength: 1, maxLength: 2000 })),
  ),
  constraints: means(
    "Instructions for a chat engine, which code does not check. The local engine refuses them.",
    list(),
  ),
  hypotheses: means("Up to 10 claims to test beside the question.", Type.With(list(), { maxItems: 10 })),
  depth: means("How much a run searches and reads.", Type.Enum(DEPTHS, { default: "standard" })),
  length: means(
    "How long a report a chat model writes. With no chat model, the report lists its claims at any length.",
    Type.Enum(LENGTHS, { default: "standard" }),
  ),
  lang: means(
    "The report's language, which is otherwise that of the goal.",
    Type.Optional(
      Type.String({
        pattern: "^[A-Za-z]{2,3}([-_][A-Za-z0-9]+)*$",
        description: "a language code such as en, ja or zh",
      }),
    ),
  ),
  since: means(
    "Leaves out documents older than a date, or than a period such as `7d`, `2w`, `6m` or `1y`. Undated ones pass.",
    Type.Optional(Text),
  ),
  until: means(
    "Leaves out documents later than this date, and weighs evidence as of it. Undated ones pass.",
    Type.Optional(Text),
  ),
  include_domains: means("Reads only these domains, which leaves out any document with no URL.", list()),
  exclude_domains: means("Never reads these domains.", list()),
  tier: means("The tier of a document with no tier and no URL, which is otherwise B.", Type.Optional(Type.Enum(TIERS))),
  tier_rules: means("Your own tiers for domains, which beat the built-in ones.", Type.Array(TierRule, { default: [] })),
  risk: means(
    "How much rests on the answer. Only `low` together with `overview` changes a status.",
    Type.Enum(RISKS, { default: "normal" }),
  ),
  overview: means("With `risk: low`, lets one source do for a minor claim.", off()),
  max_searches: means(
    "A hard cap on searches. Phase 1 may spend 35 % of it, and phases 1 and 3 together 60 %.",
    Type.Optional(Type.Integer({ minimum: 1 })),
  ),
  max_tokens: means("A hard cap on the tokens to and from a chat model.", Type.Optional(Type.Integer({ minimum: 1 }))),
  max_cost: means(
    "A hard cap, in US dollars, on what a run spends on chat models, searches and remote embeddings.",
    Type.Optional(Type.Number({ exclusiveMinimum: 0 })),
  ),
  max_time: means(
    "No new round of searches starts after this long.",
    Type.Optional(Type.String({ pattern: "^\\d+(\\.\\d+)?[smh]$", description: "a duration such as 90s, 10m or 2h" })),
  ),
  half_life_years: means(
    "How fast evidence ages: at this age it keeps three quarters of its weight, and it never falls below half.",
    Type.Number({ exclusiveMinimum: 0, default: 3 }),
  ),
  termination: TerminationConfig,
  models: Section({
    embedder: means("The model that turns text into vectors. `openai:MODEL` names a remote one.", Type.Optional(Text)),
    reranker: means("The model that scores a passage against a query.", Type.Optional(Text)),
    entailer: means("The model that judges whether one sentence supports another.", Type.Optional(Text)),
    reader: means(
      "The model that answers a question from a passage. Given alone, it reads your own documents too.",
      Type.Optional(Text),
    ),
    close_reader: means("The larger reader, for your own documents.", Type.Optional(Text)),
    calibration: means(
      "A file of the judge's weights from `npm run calibrate`, in place of the packaged one.",
      Type.Optional(Text),
    ),
  }),
  library: means("The library that commands use.", Type.String({ minLength: 1, default: "default" })),
  reading: ReadingSettings,
  chunking: ChunkingSettings,
  retrieval: RetrievalSettings,
  ask: AskSettings,
  server: ServerSettings,
  net: NetSettings,
  no_models: means("Does without the local models, and uses keywords and checks in code alone.", off()),
  require_models: means(
    "Undoes a `no_models` that was set elsewhere. Models are required unless `no_models` is on.",
    Type.Optional(Type.Boolean()),
  ),
  offline: means("Opens no connection beyond loopback.", off()),
  out: means("The folder where runs are kept.", Type.String({ minLength: 1, default: "_outputs/research" })),
  home: means(
    "The folder for libraries, threads and caches, which is otherwise the user's data folder.",
    Type.Optional(Text),
  ),
  sign: means("The path of an Ed25519 private key that signs the audit pack.", Type.Optional(Text)),
  templates: means("A folder of templates that replace the packaged ones.", Type.Optional(Text)),
});
export type Settings = Type.Static<typeof Settings>;

/** Settings as a person gives them: any may be left out. */
export type SettingsInput = { [Key in keyof Settings]?: Loose<Settings[Key]> };
type Loose<Value> = Value extends unknown[] ? Value : { [Key in keyof Value]?: Loose<Value[Key]> };
