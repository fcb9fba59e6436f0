import Type from "typebox";
import { VerifiedClaim } from "./claims.js";
import { Count, Day, Dollars, described, Instant, Nullable, Sha256, Share, Text } from "./common/fields.js";
import { OUTCOMES, PHASES, RISKS, STOP_REASONS } from "./common/vocabulary.js";
import { Conclusion } from "./conclusion.js";
import { Evidence } from "./evidence.js";
import { CounterSearch, Failure, Gap } from "./logs.js";
import { Review } from "./review.js";
import { TerminationConfig, TierRule } from "./settings.js";
import { Table } from "./table.js";
import { Written } from "./written.js";

/** Of the run folder as a whole, journal included. */
export const FORMAT_VERSION = 2;

const EngineRecord = Type.Object({
  name: Text,
  models: Type.Array(Type.Object({ role: Text, id: Text, revision: Text, precision: Text, runtime: Text })),
  fallback_reason: Nullable(Text),
  chat_models: Type.Optional(
    described(
      "The chat model of each role. Null leaves the choice to the server.",
      Type.Record(Type.String(), Nullable(Text)),
    ),
  ),
  roles: Type.Optional(
    described("The engine of each role, in a run that had more than one.", Type.Record(Type.String(), Text)),
  ),
});
export type EngineRecord = Type.Static<typeof EngineRecord>;

const CorpusRecord = Type.Object({
  name: Text,
  documents: Count,
  characters: Count,
  sha256: Sha256,
  skipped: described("The files that were not read.", Type.Array(Type.Object({ location: Text, reason: Text }))),
  left_out: Type.Optional(
    Type.Array(Text, { description: "What was not read of the files that were, each with its file." }),
  ),
});
export type CorpusRecord = Type.Static<typeof CorpusRecord>;

const PhaseRecord = Type.Object({ phase: Type.Enum(PHASES), checkpoint: Text, summary: Text, passed_at: Instant });
export type PhaseRecord = Type.Static<typeof PhaseRecord>;

export const Checkpoints = Type.Array(PhaseRecord);

const Counts = Type.Object({
  VERIFIED: Count,
  CONDITIONED: Count,
  CONTESTED: Count,
  REFUTED: Count,
  UNSUPPORTED: Count,
});

const CheckedDocument = Type.Object({
  name: Text,
  sha256: Sha256,
  links: Type.Array(Text),
  left_out: Type.Array(Type.Object({ text: Text, reason: Text })),
});

/** What a run paid one service, in US dollars. The cost is null if the price is unknown. */
const Charge = Type.Object({ service: Text, requests: Count, cost: Nullable(Dollars) });
export type Charge = Type.Static<typeof Charge>;

const Follows = Type.Object({
  task_id: Text,
  pack_sha256: Sha256,
  goal: Text,
  focus: Nullable(Text),
  asked: described("This run's goal as it was typed, before it was given the earlier run's subject.", Text),
});
export type Follows = Type.Static<typeof Follows>;

export const AuditPack = Type.Object({
  format_version: Type.Integer({ minimum: 1, maximum: FORMAT_VERSION }),
  program_version: described("The release that began the run.", Text),
  program_build: Type.Optional(Type.String({ description: "A digest of the program's source. Absent in format 1." })),
  task_id: Text,
  goal: Text,
  focus: Nullable(Text),
  verify: Type.Optional(
    described("Present in a run of `verify`.", Type.Object({ document: Nullable(CheckedDocument) })),
  ),
  follows: Type.Optional(described("Present in a follow-up: the run whose stored sources it searched.", Follows)),
  created_at: Instant,
  as_of: described("The day from which the age of evidence is counted.", Day),
  outcome: Type.Enum(OUTCOMES),
  stop_reason: Type.Enum(STOP_REASONS),
  settings: Type.Object({ risk: Type.Enum(RISKS), overview: Type.Boolean() }),
  rules: Type.Object({
    version: Type.Optional(Type.Integer({ minimum: 1, description: "Absent in format 1, whose rules are version 1." })),
    scoring: described("The constants of that version of the rules.", Type.Object({})),
    half_life_years: Type.Number({ exclusiveMinimum: 0 }),
    termination: TerminationConfig,
    limits: Type.Object({}),
    tier_rules: Type.Array(TierRule),
  }),
  engine: EngineRecord,
  corpora: Type.Array(CorpusRecord),
  conclusion: Type.Optional(described("Absent where the rules are version 1.", Conclusion)),
  table: Type.Optional(described("Present in a run of `table`.", Table)),
  studies: Type.Optional(described("Present where papers on the question were found.", Table)),
  written: Type.Optional(described("Present where a chat model wrote the report.", Written)),
  summary: Type.Object({
    answer: Text,
    counts: Counts,
    claims: Count,
    evidence: Count,
    sources: Count,
    coverage: Share,
  }),
  usage: Type.Object({
    searches: Count,
    tokens: Count,
    cost: described("In US dollars. Null if a price is unknown.", Nullable(Dollars)),
    input_tokens: Type.Optional(Count),
    output_tokens: Type.Optional(Count),
    model_calls: Type.Optional(Count),
    fallbacks: Type.Optional(Count),
    charges: Type.Optional(
      described("The part of `cost` that went to search and embedding services.", Type.Array(Charge)),
    ),
  }),
  sources_down: Type.Optional(
    described("Sources that failed at least half of the searches that were sent to them.", Type.Array(Text)),
  ),
  phase_results: Checkpoints,
  gaps: Type.Array(Gap),
  verified_claims: Type.Array(VerifiedClaim),
  evidence: Type.Array(Evidence),
  counterevidence_log: Type.Array(CounterSearch),
  failures: Type.Array(Failure),
  review: Type.Optional(described("Present in a run that `review` wrote.", Review)),
  changes: Type.Optional(
    described(
      "Present in a run of a series, which has a changes.md. The first has no previous run.",
      Type.Object({ previous: Nullable(Type.Object({ task_id: Text, pack_sha256: Sha256 })), changed: Type.Boolean() }),
    ),
  ),
  manifest: described("The SHA-256 of every other file, by its path.", Type.Record(Type.String(), Sha256)),
});
export type AuditPack = Type.Static<typeof AuditPack>;
