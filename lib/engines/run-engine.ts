import type { Role } from "../../schemas/settings/roles.js";
import type { FailureDetector } from "../runs/failure-detector.js";
import type { Journal } from "../runs/journal.js";
import type { Amount, ModelCall } from "../runs/spending.js";
import { engineByRole } from "./by-role.js";
import { journaled } from "./journaled.js";
import { type ChatRoles, ofChatRole } from "./llm/chat-roles.js";
import { type LlmContext, ModelFailure } from "./llm/llm-context.js";
import { llmEngine } from "./llm/llm-engine.js";
import { mostFor, PaidCalls } from "./llm/paid-calls.js";
import type { Engine } from "./roles/engine.js";

/** A run's engine, which each agent gets a copy of that works under its own step of the journal. */
export interface RunEngine {
  /** Whether judging many claims at once costs about what judging one does. */
  judgesInBatches: boolean;
  /** See `isQuickRun`. */
  isQuick: boolean;
  usesChat(role: Role): boolean;
  /** What an ordinary call in a role may take at most. */
  oneCall(role: Role): Amount;
  forStep(place: { step: string; detector: FailureDetector; share: Amount }): {
    engine: Engine;
    calls(): ModelCall[];
  };
}

interface Parts extends Pick<LlmContext, "lookup" | "run" | "checkSentence"> {
  local: Engine;
  roles: ChatRoles | undefined;
  journal: Journal;
}

export function runEngine({ local, roles, journal, lookup, run, checkSentence }: Parts): RunEngine {
  const usesChat = (role: Role) => !!roles?.plans[role];
  const planOf = (role: Role) => ofChatRole(roles?.plans ?? {}, role);
  return {
    judgesInBatches: usesChat("judge"),
    isQuick: run.isQuick,
    usesChat,
    oneCall: (role) => (usesChat(role) ? mostFor(planOf(role)) : { tokens: 0, cost: 0 }),
    forStep({ step, detector, share }) {
      const own = journaled(local, journal, step);
      if (!roles) return { engine: own, calls: () => [] };
      const paid = new PaidCalls(roles, { journal, step }, share);
      const chat = llmEngine({
        local: own,
        checkSentence: (request) => journal.effect(step, "meaning", request, () => checkSentence(request)),
        lookup,
        detector,
        run,
        usesChat,
        prompt: roles.prompt,
        roomTokens: (role) => planOf(role).roomTokens,
        replyTokens: (role) => planOf(role).maxTokens,
        modelOf: (role) => (usesChat(role) ? (planOf(role).model ?? "the server's model") : "local"),
        ask: (role, prompt, schema) => paid.ask(role, prompt, schema),
        orLocal: (what, work, fallback) =>
          work().catch((error: unknown) => {
            if (!(error instanceof ModelFailure)) throw error;
            detector.recordFallback(error, what);
            return fallback();
          }),
      });
      return { engine: engineByRole((role) => (usesChat(role) ? chat : own)), calls: () => paid.calls };
    },
  };
}
