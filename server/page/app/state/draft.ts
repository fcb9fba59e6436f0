import { useMemo } from "preact/hooks";
import { keep, recall } from "./storage.js";
import { Store, useStore } from "./store.js";

const drafts = new Map<string, unknown>();

/** What the user has typed or chosen and not yet sent. It outlasts Back, a reload and signing in again. */
export function draftOf<Value>(name: string, initial: Value): Store<Value> {
  if (!drafts.has(name)) {
    const store = new Store(recall<Value>("sessionStorage", `draft.${name}`) ?? initial);
    store.watch((value) => keep("sessionStorage", `draft.${name}`, value));
    drafts.set(name, store);
  }
  return drafts.get(name) as Store<Value>;
}

export function useDraft<Value>(name: string, initial: Value): [Value, (value: Value) => void] {
  const store = useMemo(() => draftOf(name, initial), [name]);
  return [useStore(store), (value) => store.set(value)];
}
