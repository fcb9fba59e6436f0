import type { Service } from "../../platform/http/service.js";
import type { AdapterCall } from "./chat-adapter.js";
import { askWindow } from "./server-window.js";
import { promptTokens } from "./tokens.js";

/** What Ollama and LM Studio load a model with, unless they are told otherwise. */
const USUAL_TOKENS = 4096;
/** A cut prompt keeps a few tokens of its start beside the window's worth. */
const EDGE_TOKENS = 4;
/** How far above the server's count the estimate must be, at the size of a window that the server has not named. */
const EXCESS = { windowUnknown: 1.25, windowKnown: 1.7 };

/** Each model's window as its server gives it, asked once. `setTokens` is the user's own figure. */
export function modelWindows(service: Service, setTokens: number | undefined, notify: (message: string) => void) {
  const known = new Map<string | undefined, number | undefined>();
  return async (model: string | undefined, signal: AbortSignal | undefined): Promise<number | undefined> => {
    if (known.has(model)) return known.get(model);
    const { tokens, answered } = await askWindow(service, { model, assumedTokens: setTokens ?? USUAL_TOKENS }, signal);
    if (tokens && setTokens && tokens < setTokens && !known.has(model))
      notify(
        `${service.baseUrl.host} has a window of ${tokens} tokens, which is used in place of chat.context_tokens.`,
      );
    if (answered) known.set(model, tokens);
    return tokens;
  };
}

/** Ollama cuts a long prompt to its window, or to half of it, without a word. The sign is a count at such an edge. */
export function wasCut(
  call: AdapterCall,
  countedTokens: number,
  windowTokens: number | undefined,
  longestRead = 0,
): boolean {
  // A server that has read a prompt of more than twice the length has no such edge here.
  if (longestRead > 2 * (countedTokens + EDGE_TOKENS)) return false;
  const isAt = (edge: number) => Math.abs(countedTokens - edge) <= EDGE_TOKENS;
  const excess = promptTokens(call, call.format?.schema) / countedTokens;
  if (windowTokens && countedTokens >= windowTokens - EDGE_TOKENS) return true;
  if (windowTokens && isAt(windowTokens / 2)) return excess > 1;
  const edge = 2 ** Math.round(Math.log2(countedTokens));
  return edge >= 1024 && isAt(edge) && excess > EXCESS[windowTokens ? "windowKnown" : "windowUnknown"];
}
