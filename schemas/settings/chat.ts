import Type from "typebox";
import { CHAT_ENGINE_NAMES, type ChatEngineName } from "./engines.js";
import { means, retries, Section } from "./section.js";

const between = (minimum: number, maximum: number) => Type.Optional(Type.Number({ minimum, maximum }));

const Sampling = Section({
  temperature: between(0, 2),
  top_p: between(0, 1),
  top_k: Type.Optional(Type.Integer({ minimum: 0 })),
  min_p: between(0, 1),
  presence_penalty: between(-2, 2),
  frequency_penalty: between(-2, 2),
  repeat_penalty: between(0, 2),
  seed: Type.Optional(Type.Integer()),
});

const limitsOf = (engine: ChatEngineName) =>
  Section({
    context_tokens: means(
      `Replaces \`chat.context_tokens\` for the ${engine} engine.`,
      Type.Optional(Type.Integer({ minimum: 512 })),
    ),
    concurrency: means(
      `Replaces \`chat.concurrency\` for the ${engine} engine.`,
      Type.Optional(Type.Integer({ minimum: 1 })),
    ),
  });
const engineLimits = Object.fromEntries(CHAT_ENGINE_NAMES.map((engine) => [engine, limitsOf(engine)]));

export const ChatSettings = Section({
  context_tokens: means(
    "The tokens that a prompt and its reply may take together. It can lower a window that the server names, but not raise it.",
    Type.Optional(Type.Integer({ minimum: 512 })),
  ),
  concurrency: means(
    "How many calls run at once: otherwise 32 with Claude, OpenAI and Azure, and 2 with any other server.",
    Type.Optional(Type.Integer({ minimum: 1 })),
  ),
  retries: means("Further tries after a rate limit, a server error or a broken connection.", retries()),
  sampling: means("Sent under this name to an OpenAI-compatible server. Claude takes none.", Sampling),
  ...(engineLimits as Record<ChatEngineName, ReturnType<typeof limitsOf>>),
});
export type ChatSettings = Type.Static<typeof ChatSettings>;
