import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { say } from "./say.js";
import { useModal } from "./use-modal.js";

interface Props {
  label: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** A modal panel at the side. It takes the focus itself, so that the scroll keys move it and Space presses nothing. */
export function Drawer({ label, onClose, children }: Props) {
  const dialog = useModal();
  useLayoutEffect(() => {
    dialog.current?.setAttribute("closedby", "any");
    dialog.current?.focus();
  }, []);
  return (
    <dialog ref={dialog} class="drawer" tabIndex={-1} aria-label={label} onClose={onClose}>
      <div class="row spread drawer-top">
        <span class="kind">{label}</span>
        <button type="button" onClick={() => dialog.current?.close()}>
          {say("close")}
        </button>
      </div>
      {children}
    </dialog>
  );
}
