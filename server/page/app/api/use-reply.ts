import { useEffect, useState } from "preact/hooks";
import type { Failure } from "../../../../schemas/api/common.js";
import { Store, useStore } from "../state/store.js";
import { failureOf, LOST, send } from "./client.js";

const RETRY_MS = 1500;
const PASSING = ["too-many-requests", "interrupted"];
const changes = new Store(0);

/** Makes every polled reply load again now. */
export const refresh = () => changes.set(changes.value + 1);
document.addEventListener("visibilitychange", () => document.hidden || refresh());

interface Options<Reply> {
  /** How long to wait before asking again. Without it, the reply is loaded once. */
  pollMs?: (reply: Reply | undefined) => number;
  as?: "json" | "text";
}

/** The reply at an address. While the server is away, the last one stays and the request is tried again. */
export function useReply<Reply>(address: string | undefined, { pollMs, as = "json" }: Options<Reply> = {}) {
  const [state, setState] = useState<{ address?: string; reply?: Reply; failure?: Failure }>({});
  const change = useStore(changes);
  useEffect(() => {
    if (address === undefined) return;
    const left = new AbortController();
    let timer: number | undefined;
    const load = async () => {
      const got: typeof state = await send(address, { signal: left.signal })
        .then(async (response) => ({ reply: (await response[as]()) as Reply }))
        .catch((error) => ({ failure: failureOf(error) }));
      if (left.signal.aborted) return;
      const isPassing = got.failure === LOST || PASSING.includes(got.failure?.code ?? "");
      if (!isPassing) setState({ address, ...got });
      const waitMs = isPassing ? RETRY_MS : pollMs?.(got.reply);
      if (waitMs) timer = setTimeout(load, document.hidden ? waitMs * 5 : waitMs);
    };
    void load();
    return () => {
      left.abort();
      clearTimeout(timer);
    };
  }, [address, pollMs && change]);
  return state.address === address ? state : {};
}
