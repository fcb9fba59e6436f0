import Type from "typebox";
import { AskStep, Citation } from "./ask.js";
import { Count, Dollars, Nullable, Text } from "./common/fields.js";
import { PHASES } from "./common/vocabulary.js";

const phase = Type.Enum(PHASES);

/** What the events of the journal's effects share. A recorded one has the duration of the call when it was made. */
const effect = { step: Text, duration_ms: Count, recorded: Type.Boolean(), error: Nullable(Type.String()) };

/** One try of a call to a chat model. */
const Exchange = Type.Union([
  Type.Object({ duration_ms: Count, error: Type.String() }),
  Type.Object({
    duration_ms: Count,
    first_token_ms: Nullable(Count),
    model: Type.String(),
    reply: Type.String(),
    thinking: Type.String(),
    stop: Text,
    input_tokens: Count,
    output_tokens: Count,
    cached_tokens: Count,
    cost: Nullable(Dollars),
  }),
]);

const EventBody = Type.Union([
  Type.Object({
    type: Type.Literal("notice"),
    message: Text,
    waiting: Type.Optional(Type.Boolean({ description: "Nothing more happens until what it names is done." })),
  }),
  Type.Object({
    type: Type.Literal("download"),
    model: Text,
    file: Text,
    received_bytes: Count,
    total_bytes: Nullable(Count),
  }),
  Type.Object({
    type: Type.Literal("prepared"),
    step: Type.Enum(["read", "models", "index"]),
    summary: Text,
    duration_ms: Count,
  }),
  Type.Object({ type: Type.Literal("run_started"), task_id: Text, folder: Text, resumed: Type.Boolean() }),
  Type.Object({ type: Type.Literal("phase_started"), phase, name: Text }),
  Type.Object({ type: Type.Literal("progress"), phase, task: Text, done: Count, total: Count }),
  Type.Object({ type: Type.Literal("checkpoint"), phase, name: Text, summary: Text, duration_ms: Count }),
  Type.Object({
    type: Type.Literal("provisional"),
    answer: Type.String({ description: "On the evidence so far. The run may end with another." }),
  }),
  Type.Object({ type: Type.Literal("transition"), from: Text, to: Text }),
  Type.Object({
    type: Type.Literal("model_call"),
    ...effect,
    role: Text,
    model: Nullable(Text),
    system: Type.String(),
    user: Type.String(),
    exchanges: Type.Array(Exchange),
  }),
  Type.Object({
    type: Type.Literal("tool_call"),
    ...effect,
    kind: Text,
    request: Type.String(),
    result: Type.String(),
  }),
  Type.Object({ type: Type.Literal("step_started"), step: AskStep, round: Count }),
  Type.Object({ type: Type.Literal("step_finished"), step: AskStep, round: Count, summary: Text, duration_ms: Count }),
  Type.Object({ type: Type.Literal("citation"), citation: Citation }),
  Type.Object({ type: Type.Literal("token"), text: Text }),
]);
export type EventBody = Type.Static<typeof EventBody>;

export const EVENT_VERSION = 1;
export const ResearchEvent = Type.Intersect([Type.Object({ version: Type.Literal(EVENT_VERSION) }), EventBody]);
export type ResearchEvent = Type.Static<typeof ResearchEvent>;
