import { useLayoutEffect, useRef } from "preact/hooks";

/** Opens a dialog as a modal. However it goes, the focus returns to where it was, or else to the view's title. */
export function useModal() {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const [opener, shown] = [document.activeElement, dialog.current];
    shown?.showModal();
    return () => {
      shown?.close();
      // The render that takes the dialog away may take its opener too.
      queueMicrotask(() => {
        if (document.activeElement !== document.body && document.activeElement?.isConnected) return;
        const isThere = opener instanceof HTMLElement && opener !== document.body && opener.isConnected;
        (isThere ? opener : document.querySelector("h1"))?.focus({ preventScroll: true });
      });
    };
  }, []);
  return dialog;
}
