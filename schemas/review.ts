import Type from "typebox";
import { described, Instant, Nullable, Sha256, Text } from "./common/fields.js";
import { STATUSES } from "./common/vocabulary.js";

export const Correction = Type.Object({
  field: Type.Enum(["stance", "kind", "tier", "cluster"]),
  evidence_id: described("Null for a tier, which belongs to the source.", Nullable(Text)),
  claim_id: Nullable(Text),
  quote: Nullable(Text),
  source_id: Text,
  from: Text,
  to: Text,
  name: Text,
  reason: Text,
  made_at: Instant,
});
export type Correction = Type.Static<typeof Correction>;

export const Review = Type.Object({
  of: described("The run that was reviewed.", Type.Object({ task_id: Text, pack_sha256: Sha256 })),
  corrections: described("Those of earlier reviews first.", Type.Array(Correction, { minItems: 1 })),
  moved: described(
    "The statuses that differ from those of the run that no one had corrected.",
    Type.Array(Type.Object({ claim_id: Text, from: Type.Enum(STATUSES), to: Type.Enum(STATUSES) })),
  ),
});
export type Review = Type.Static<typeof Review>;

/** An audit pack, as far as a review is concerned. */
export type Reviewable = { task_id: string; review?: Review };
