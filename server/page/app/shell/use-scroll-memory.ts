import { useLayoutEffect } from "preact/hooks";
import { address } from "../parts/address.js";
import { keep, recall } from "../state/storage.js";

const TAKING_OVER = ["wheel", "keydown", "pointerdown"];

// The browser would restore a position before the view has its replies, and so its height.
history.scrollRestoration = "manual";

/** Shows each place where it was left, as soon as it is tall enough, unless the user has moved first. */
export function useScrollMemory(place: string): void {
  useLayoutEffect(() => {
    const wanted = recall<number>("sessionStorage", `scroll.${place}`) ?? 0;
    const left = new AbortController();
    const { signal } = left;
    let isRestoring = true;
    const restore = () => {
      if (!isRestoring) return;
      scrollTo(0, wanted);
      isRestoring = scrollY < wanted - 1;
    };
    const growth = new ResizeObserver(restore);
    growth.observe(document.body);
    restore();
    const save = () => isRestoring || keep("sessionStorage", `scroll.${place}`, Math.round(scrollY) || undefined);
    const yieldToUser = () => {
      isRestoring = false;
    };
    for (const type of TAKING_OVER) addEventListener(type, yieldToUser, { signal, passive: true });
    addEventListener("pagehide", save, { signal });
    // A watcher is told before the next view is drawn, and so before the height changes.
    const unwatch = address.watch(save);
    return () => {
      left.abort();
      growth.disconnect();
      unwatch();
    };
  }, [place]);
}
