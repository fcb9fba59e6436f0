import Type from "typebox";
import { Count, described, Nullable, Text, Texts } from "./common/fields.js";

const Sentence = Type.Object({
  text: described("The chat model's words. Null where the claim stands in its own words.", Nullable(Text)),
  labels: described("The claims that it cites.", Texts),
  evidence_ids: described("The quotes that bear it out.", Texts),
  needs_credit: described("Whether the report adds who says so, as the words do not.", Type.Boolean()),
});
export type Sentence = Type.Static<typeof Sentence>;

const Sentences = Type.Array(Sentence);

const Section = Type.Object({ title: Nullable(Text), paragraphs: Type.Array(Sentences) });
export type WrittenSection = Type.Static<typeof Section>;

const Option = Type.Object({ name: Text, for: Sentences, against: Sentences });
export type Option = Type.Static<typeof Option>;

export const Written = Type.Object({
  checked: described("The sentences that the chat model wrote.", Count),
  rewritten: described("Those that failed a check, and passed once rewritten.", Count),
  replaced: described("Those that failed twice, and gave way to their claims.", Count),
  meaning_checked: described("False when there was no local model to judge them.", Type.Boolean()),
  firmness_checked: described("False in a language that has no word lists.", Type.Boolean()),
  summary: Sentences,
  sections: Type.Array(Section),
  options: described("Null unless the question asks what to do.", Nullable(Type.Array(Option))),
});
export type Written = Type.Static<typeof Written>;
