import Type from "typebox";
import {
  Count,
  Day,
  described,
  Instant,
  Locator,
  Nullable,
  Place,
  Sha256,
  Share,
  Text,
  Texts,
  Version,
} from "./common/fields.js";
import { BIAS_FLAGS, COUNTED_KINDS, STANCES, TIERS, UNCOUNTED_KINDS } from "./common/vocabulary.js";
import { Computation } from "./computation.js";

const BiasFlags = Type.Array(Type.Enum(BIAS_FLAGS));

export const SourceRow = Type.Object({
  source_id: Text,
  doc_id: Type.Optional(described("The id that the document gave itself.", Text)),
  url: Nullable(Text),
  title: Nullable(Text),
  authors: Type.Optional(described("As the document or its index names them.", Texts)),
  publisher: Nullable(Text),
  doi: Nullable(Text),
  location: Text,
  version: Type.Optional(Version),
  published_at: Nullable(Day),
  date_origin: Nullable(Type.Enum(["field", "url", "text"])),
  retrieved_at: Instant,
  tier: Type.Enum(TIERS),
  tier_reason: Text,
  retracted: Type.Optional(Type.Boolean({ description: "The index that listed the paper marks it as retracted." })),
  bias_flags: BiasFlags,
  sha256: Sha256,
  path: Nullable(
    Type.String({
      pattern: "^sources/[0-9a-f]{64}\\.txt$",
      description: "Null for a document of the user's own that the run does not quote, whose text is not stored.",
    }),
  ),
  page_starts: Type.Optional(
    Type.Array(Count, { description: "The code point of the stored text at which each page starts." }),
  ),
  places: Type.Optional(Type.Array(Place)),
});
export type SourceRow = Type.Static<typeof SourceRow>;

const Origin = Type.Object(
  {
    type: Type.Enum(["study", "speaker"]),
    label: Nullable(Text),
    names: Texts,
    places: Texts,
    journals: described("Those of the names that are journals.", Texts),
  },
  { description: "The study or speaker that a quote passes on, with the words by which it is recognised elsewhere." },
);
export type Origin = Type.Static<typeof Origin>;

const Notice = Type.Object({ source_id: Text, quote: Text, locator: Locator });

export const Evidence = Type.Object({
  evidence_id: Text,
  claim_id: Text,
  source_id: Text,
  url: Nullable(Text),
  quote: Text,
  locator: Locator,
  stance: Type.Enum(STANCES),
  kind: described(
    "Only `finding`, `official`, `expert` and `report` count.",
    Type.Enum([...COUNTED_KINDS, ...UNCOUNTED_KINDS]),
  ),
  counted: described("Whether it weighs in the status.", Type.Boolean()),
  quality_score: Share,
  tier: Type.Enum(TIERS),
  bias_flags: BiasFlags,
  freshness: Type.Number({ minimum: 0.5, maximum: 1 }),
  cluster_id: described("Evidence with one id is not independent, and weighs as its best item.", Text),
  cluster_reason: Text,
  judged_by: described(
    'The model that read the quote. With "overruling", the local judge set aside the stance of the chat model that it names.',
    Text,
  ),
  certainty: Share,
  origin: Nullable(Origin),
  referent: Nullable(Type.Object({ phrase: Text, means: Text })),
  retraction: Nullable(Notice),
  replacement: Type.Optional(
    described("Of evidence whose kind is `replaced`: the words that say that another text governs.", Notice),
  ),
  computation: Type.Optional(Computation),
});
export type Evidence = Type.Static<typeof Evidence>;
