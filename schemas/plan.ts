import Type, { type TSchema } from "typebox";
import { Closed, Count, Dollars, described, Nullable, Text, Texts } from "./common/fields.js";
import { DEPTHS, VIEWPOINTS } from "./common/vocabulary.js";
import { ROLES } from "./settings/engines.js";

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

const between = <Bound extends TSchema>(bound: Bound) => Closed({ low: bound, high: bound });

const CostEstimate = Closed({
  total: described("In US dollars. An estimate, and no limit. Null if a price is unknown.", Nullable(between(Dollars))),
  chat: described(
    "Null if no role has a chat model.",
    Nullable(Closed({ input_tokens: Count, output_tokens: Count, cost: Nullable(Dollars) })),
  ),
  search: Closed({ searches: between(Count), cost: between(Dollars) }),
});
export type CostEstimate = Type.Static<typeof CostEstimate>;

/** What `research --plan --json` prints. */
export const PlanResult = Closed({
  goal: Text,
  resolved_goal: described("The goal as it reads without the run that it follows.", Text),
  focus: Nullable(Text),
  follows: described("The task id of that run, whose stored sources are searched too.", Nullable(Text)),
  plan: described("Give it to the run, as it is or edited, with the rest of the same request.", ResearchPlan),
  sources: described("Files and folders go by their names alone.", Texts),
  depth: Type.Enum(DEPTHS),
  engines: Type.Array(Closed({ role: Type.Enum(ROLES), engine: Text, model: Nullable(Text) })),
  estimate: CostEstimate,
  planning_cost: described(
    "What making the plan cost, in US dollars. Null if the price is unknown.",
    Nullable(Dollars),
  ),
});
export type PlanResult = Type.Static<typeof PlanResult>;
