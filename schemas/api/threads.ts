import Type from "typebox";
import { Closed, described, Instant, Nullable, Text, Texts } from "../common/fields.js";
import { ApiTurn } from "./ask.js";
import { PAGE_QUERY, PAGE_REPLY } from "./common.js";

export const ApiThread = Closed({
  threadId: Text,
  name: Nullable(Text),
  question: described("The first one.", Text),
  answer: described("To the first question, in a line.", Nullable(Type.String())),
  status: described(
    "`running` or `stopped` while it has an open question. `unanswered`: the sources do not answer the first.",
    Type.Enum(["running", "stopped", "answered", "unanswered"]),
  ),
  askedAt: described("Of the last question.", Instant),
  runId: described("Of a thread that asks a run.", Nullable(Text)),
  sources: described("Empty if they are not known, as for a thread of the command line.", Texts),
});
export type ApiThread = Type.Static<typeof ApiThread>;

export const ThreadDetail = Closed({
  ...ApiThread.properties,
  turns: Type.Array(ApiTurn),
  openQuestion: described("The last question, if it is under way, failed or was stopped.", Nullable(Text)),
});
export type ThreadDetail = Type.Static<typeof ThreadDetail>;

export const ThreadQuery = Closed({
  runId: Type.Optional(described("Only the threads that ask this run.", Text)),
  ...PAGE_QUERY,
});
export const ThreadList = Closed({ threads: Type.Array(ApiThread), ...PAGE_REPLY });
export type ThreadList = Type.Static<typeof ThreadList>;

export const RenameThreadBody = Closed({
  name: Nullable(Type.String({ maxLength: 200, description: "Empty or null takes the name away." })),
});
export const DeletedThread = Closed({ threadId: Text, deleted: Type.Literal(true) });
