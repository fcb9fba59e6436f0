import { CHAT_ENGINE_NAMES } from "../../schemas/settings/engines.js";
import type { Definition } from "./definition.js";
import { MODEL_OPTIONS, OUT_OPTION, OUTPUT_OPTIONS, oneOf, ROLE_OPTIONS, text, texts } from "./options.js";

export const ASK = {
  usage: "ask [question..]",
  describe: "Answer a question from your documents, or open a chat",
  positionals: { question: { type: "string", array: true, describe: "Leave it out to chat in the terminal" } },
  options: {
    library: { ...text("The library to answer from (default: default)"), conflicts: "source" },
    source: texts("A file or folder to answer from instead"),
    run: { ...text("A finished run to answer from, by task id or folder"), conflicts: ["source", "library"] },
    ...OUT_OPTION,
    thread: text("Go on with this thread, or start it"),
    system: text("Further instructions for the chat model's answer"),
    temperature: text("From 0 to 2, where the chat model takes it"),
    ...MODEL_OPTIONS,
    ...ROLE_OPTIONS,
    engine: text(`local quotes the best sentences; ${oneOf(CHAT_ENGINE_NAMES)} writes an answer (default: local)`),
    model: text("The chat model's id"),
    ...OUTPUT_OPTIONS,
  },
  examples: ['$0 ask "What does the coating cost?" --source notes/', '$0 ask "Who makes it?" --run roofs'],
} satisfies Definition;
