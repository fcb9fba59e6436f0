import { useEffect, useRef, useState } from "preact/hooks";
import type { Failure } from "../../../../schemas/api/common.js";
import { failureOf, LOST } from "./client.js";
import { isLost } from "./session.js";
import { refresh } from "./use-reply.js";

/** Runs what a button does, one at a time, and keeps its failure to show. A lost connection is shown until it is back. */
export function useAction() {
  const [state, setState] = useState<{ isBusy: boolean; failure?: Failure }>({ isBusy: false });
  // Two clicks can come before the render that the first one causes.
  const isWorking = useRef(false);
  useEffect(
    () => isLost.watch((lost) => lost || setState((now) => (now.failure === LOST ? { isBusy: false } : now))),
    [],
  );
  async function act(work: () => Promise<unknown>): Promise<void> {
    if (isWorking.current) return;
    isWorking.current = true;
    setState({ isBusy: true });
    try {
      await work();
      setState({ isBusy: false });
    } catch (error) {
      setState({ isBusy: false, failure: failureOf(error) });
    }
    isWorking.current = false;
    refresh();
  }
  const dismiss = () => state.failure && setState({ isBusy: false });
  return { ...state, act, dismiss };
}
