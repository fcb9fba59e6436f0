import Type from "typebox";
import { VerifiedClaim } from "./claims.js";
import { Count, described, Instant, Nullable, Text } from "./common/fields.js";
import { LEANS, STATUSES } from "./common/vocabulary.js";
import { Conclusion } from "./conclusion.js";
import { Evidence, SourceRow } from "./evidence.js";
import { Correction } from "./review.js";

const OnlyIn = Type.Enum(["earlier", "later"]);
const FromTo = <Schema extends Type.TSchema>(schema: Schema) => Type.Object({ from: schema, to: schema });

const Cited = Type.Pick(SourceRow, [
  "source_id",
  "url",
  "title",
  "publisher",
  "published_at",
  "location",
  "sha256",
  "tier",
]);

const Quoted = Type.Object({
  ...Cited.properties,
  ...Type.Pick(Evidence, ["evidence_id", "quote", "stance", "kind", "counted", "bias_flags"]).properties,
});
export type Quoted = Type.Static<typeof Quoted>;

const ChangedSource = Type.Object({ ...Cited.properties, gave_evidence: Type.Boolean() });
export type ChangedSource = Type.Static<typeof ChangedSource>;

const Named = Type.Pick(VerifiedClaim, ["claim_id", "label", "statement"]).properties;

const LoneClaim = Type.Object({
  ...Named,
  status: Type.Enum(STATUSES),
  lean: Type.Enum(LEANS),
  evidence: Type.Array(Quoted),
});
export type LoneClaim = Type.Static<typeof LoneClaim>;

const Regrading = Type.Object({
  field: Type.Enum(["stance", "kind", "tier", "bias_flags", "published_at"]),
  ...FromTo(Nullable(Text)).properties,
});

const ChangedClaim = Type.Object({
  ...Named,
  ...FromTo(Type.Enum(STATUSES)).properties,
  lean: FromTo(Type.Enum(LEANS)),
  earlier_statement: described("Its earlier words, where they differ.", Nullable(Text)),
  independent: described("How many independent sources.", FromTo(Type.Object({ for: Count, against: Count }))),
  gained: Type.Array(Quoted),
  lost: Type.Array(Quoted),
  regraded: described(
    "Quotes that both runs hold, and weigh differently.",
    Type.Array(Type.Object({ ...Quoted.properties, changes: Type.Array(Regrading) })),
  ),
  causes: described(
    "What else moved it.",
    Type.Array(Type.Enum(["attacked", "unattacked", "relaxed", "unrelaxed", "aged", "regrouped"])),
  ),
});
export type ChangedClaim = Type.Static<typeof ChangedClaim>;

const SetupChange = Type.Object({
  kind: Type.Enum(["question", "engine", "models", "program", "settings", "rules"]),
  name: Text,
  ...FromTo(Type.Unknown()).properties,
});
export type SetupChange = Type.Static<typeof SetupChange>;

const RunDiff = Type.Object({
  setup: described("How the runs differ, other than in their evidence.", Type.Array(SetupChange)),
  corrections: described(
    "A person's corrections that one run has and the other lacks.",
    Type.Array(Type.Object({ ...Correction.properties, only_in: OnlyIn })),
  ),
  sources: described(
    "The sources that only one run read, and those whose text differs.",
    Type.Object({
      added: Type.Array(ChangedSource),
      removed: Type.Array(ChangedSource),
      edited: Type.Array(ChangedSource),
    }),
  ),
  changed: described("Claims whose status changed.", Type.Array(ChangedClaim)),
  leaning: described("The status held, and the lean did not.", Type.Array(ChangedClaim)),
  shifted: described("Of the unchanged, those whose evidence moved.", Type.Array(ChangedClaim)),
  reworded: described(
    "Claims that the two runs word differently.",
    Type.Array(Type.Object({ ...Named, earlier_statement: Text })),
  ),
  added: Type.Array(LoneClaim),
  removed: Type.Array(LoneClaim),
  set_aside: described(
    "In one run only, yet no news: it restates a quote shown with a change, or both runs read its sources.",
    Type.Array(Type.Object({ ...LoneClaim.properties, only_in: OnlyIn, reason: Type.Enum(["restates", "selection"]) })),
  ),
  unchanged: described("How many claims kept their status and lean.", Count),
});
export type RunDiff = Type.Static<typeof RunDiff>;

const Compared = Type.Object({
  task_id: Text,
  as_of: Text,
  created_at: Instant,
  claims: Count,
  answer: described("As the run itself gave it.", Type.String()),
  conclusion: Conclusion,
});

export const Comparison = Type.Object({
  earlier: Compared,
  later: Compared,
  swapped: described("The runs were named with the later one first.", Type.Boolean()),
  answer_change: described(
    "`backing` is the same answer, backed otherwise. `findings` is an answer made of other findings.",
    Type.Enum(["same", "backing", "findings", "changed", "other_question"]),
  ),
  matched_by: described(
    "`words` if claims were left over that no local model was there to compare.",
    Type.Enum(["meaning", "words"]),
  ),
  ...RunDiff.properties,
});
export type Comparison = Type.Static<typeof Comparison>;
