/** In the order in which a run first needs them. */
export const ROLES = ["plan", "extract", "normalise", "judge", "write"] as const;

/** What is known of a chat engine without loading its adapter. */
interface ChatEngine {
  service: { urlVariable: string; keyVariable: string; defaultUrl: string };
  /** Without these, a role that names no model leaves the choice to the server. */
  defaultModels?: Record<(typeof ROLES)[number], string>;
  takesTemperature?: true;
}

/** Each has its adapter in lib/models/chat/NAME-api.ts. `--help` imports this, so it loads no schema library. */
export const CHAT_ENGINES = {
  claude: {
    service: {
      urlVariable: "ANTHROPIC_BASE_URL",
      keyVariable: "ANTHROPIC_API_KEY",
      defaultUrl: "https://api.anthropic.com",
    },
    defaultModels: {
      plan: "claude-sonnet-5-6",
      extract: "claude-haiku-5-5",
      normalise: "claude-sonnet-5-6",
      judge: "claude-haiku-5-5",
      write: "claude-sonnet-5-6",
    },
  },
  openai: {
    service: { urlVariable: "OPENAI_BASE_URL", keyVariable: "OPENAI_API_KEY", defaultUrl: "https://api.openai.com/v1" },
    takesTemperature: true,
  },
} satisfies Record<string, ChatEngine>;

export type ChatEngineName = keyof typeof CHAT_ENGINES;

export const CHAT_ENGINE_NAMES = Object.keys(CHAT_ENGINES) as readonly ChatEngineName[];
export const ENGINE_NAMES = ["local", ...CHAT_ENGINE_NAMES] as const;
export type EngineName = (typeof ENGINE_NAMES)[number];

/** Whether a chat model does the engine's work, which may have to be paid for. */
export const usesChat = (engine: unknown): engine is ChatEngineName =>
  CHAT_ENGINE_NAMES.some((name) => name === engine);

export const chatEngineOf = (engine: string): ChatEngine | undefined =>
  usesChat(engine) ? CHAT_ENGINES[engine] : undefined;
