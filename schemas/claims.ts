import Type from "typebox";
import { Day, described, Locator, Nullable, Text, Texts } from "./common/fields.js";
import { CONDITIONS, LEANS, RELEVANCES, RESULTS, STATUSES } from "./common/vocabulary.js";

export const RawClaimRow = Type.Object({
  claim_text: Text,
  source_id: Text,
  source_url: Nullable(Text),
  published_at: Nullable(Day),
  viewpoint: Text,
  quote: Text,
  locator: Locator,
  claim_id: Nullable(Text),
  exclusion_reason: Nullable(Text),
});
export type RawClaimRow = Type.Static<typeof RawClaimRow>;

export const NormalizedClaim = Type.Object({
  claim_id: Text,
  statement: Text,
  subject: Type.String(),
  predicate: Type.String(),
  object: Type.String(),
  polarity: Type.Enum(["positive", "negative"]),
  time_constraint: Nullable(Text),
  scope: Nullable(Text),
  decision_relevance: Type.Enum(RELEVANCES),
  source_ids: Texts,
  theme: Text,
  input_ids: Type.Optional(Texts),
});
export type NormalizedClaim = Type.Static<typeof NormalizedClaim>;

export const Contradiction = Type.Object({ claim_ids: Type.Array(Text, { minItems: 2 }), description: Text });
export type Contradiction = Type.Static<typeof Contradiction>;

export const VerifiedClaim = Type.Object({
  claim_id: Text,
  label: described("What the report calls it, such as C3.", Type.String({ pattern: "^C[1-9]\\d*$" })),
  statement: Text,
  headline: Type.Boolean(),
  key_claim: Type.Boolean(),
  input_ids: Type.Optional(
    described("In a run of `verify`: the ids that the input gave this claim, and any that merged with it.", Texts),
  ),
  answer: Type.Optional(
    described("Of a claim that answers a factual question: the answer, which is what its evidence bears out.", Text),
  ),
  status: Type.Enum(STATUSES),
  lean: described("The side on which the weight of evidence falls.", Type.Enum(LEANS)),
  confidence: described(
    "The balance of the weights for and against. It is not a probability.",
    Type.Number({ minimum: -1, maximum: 1 }),
  ),
  rationale: Text,
  conditions: described("What keeps it from being VERIFIED.", Type.Array(Type.Enum(CONDITIONS))),
  supporting_evidence_ids: Texts,
  refuting_evidence_ids: Texts,
  relaxation_reason: Nullable(Text),
  result: Type.Optional(described("In a run of `verify`: what the check found.", Type.Enum(RESULTS))),
  correction: Type.Optional(described("Where the result is `wrong`: what a source says, in its own words.", Text)),
});
export type VerifiedClaim = Type.Static<typeof VerifiedClaim>;

/** A claim of a `verify` run, as `--json` and the API give it. */
export const CheckedClaim = Type.Object({
  ...Type.Pick(VerifiedClaim, ["label", "statement", "correction", "status"]).properties,
  input_ids: Texts,
  result: Type.Enum(RESULTS),
});
export type CheckedClaim = Type.Static<typeof CheckedClaim>;

const CardQuote = Type.Object({ evidence_id: Text, source_id: Text, quote: Text });

export const ClaimCard = Type.Object({
  claim_id: Text,
  statement: Text,
  status: Type.Enum(STATUSES),
  best_quotes_for: Type.Array(CardQuote),
  best_quotes_against: Type.Array(CardQuote),
  included: described(
    "False for a claim that the report's findings leave out, such as one that only mirrors another.",
    Type.Boolean(),
  ),
  exclusion_reason: Nullable(Text),
});
export type ClaimCard = Type.Static<typeof ClaimCard>;
