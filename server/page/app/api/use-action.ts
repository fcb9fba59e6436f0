import { useState } from "preact/hooks";
import type { Failure } from "../../../../schemas/api/common.js";
import { failureOf } from "./client.js";
import { refresh } from "./use-reply.js";

/** Runs what a button does, one at a time, and keeps its failure to show. */
export function useAction() {
  const [state, setState] = useState<{ isBusy: boolean; failure?: Failure }>({ isBusy: false });
  async function act(work: () => Promise<unknown>): Promise<void> {
    if (state.isBusy) return;
    setState({ isBusy: true });
    try {
      await work();
      setState({ isBusy: false });
    } catch (error) {
      setState({ isBusy: false, failure: failureOf(error) });
    }
    refresh();
  }
  const dismiss = () => state.failure && setState({ isBusy: false });
  return { ...state, act, dismiss };
}
