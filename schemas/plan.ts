import Type from "typebox";
import { Closed, described, Text, Texts } from "./common/fields.js";
import { VIEWPOINTS } from "./common/vocabulary.js";

const { Optional } = Type;

const PlannedSearch = Closed({ query: Text, viewpoint: Optional(Type.Enum(VIEWPOINTS)) });
export type PlannedSearch = Type.Static<typeof PlannedSearch>;

const PlannedQuestion = Closed({
  question: Text,
  claim: Optional(described("For a yes/no question: the statement that its yes would make true.", Text)),
  searches: Optional(
    Type.Array(PlannedSearch, { description: "Besides the question itself, which is always searched." }),
  ),
});
export type PlannedQuestion = Type.Static<typeof PlannedQuestion>;

/** What a run sets out to find. It is printed before the run, and can be edited and given to it. */
export const ResearchPlan = Closed({
  subject: Optional(described("What a claim has to be about.", Text)),
  assumptions: Optional(Texts),
  sub_questions: Type.Array(PlannedQuestion, { minItems: 1 }),
});
export type ResearchPlan = Type.Static<typeof ResearchPlan>;
