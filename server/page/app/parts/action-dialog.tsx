import type { ComponentChildren } from "preact";
import { useAction } from "../api/use-action.js";
import { Problem } from "./problem.js";
import { say } from "./say.js";
import { useModal } from "./use-modal.js";

interface Props {
  title: string;
  /** The words and the class of the button that acts. */
  submit: { label: string; class: string };
  action: (form: FormData) => Promise<unknown>;
  onClose: () => void;
  children: ComponentChildren;
}

/** The second click of the double click that opened a dialog may land on one of its buttons. */
function dropRepeat(event: MouseEvent): void {
  if (event.detail < 2) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Stays open and busy until the action is done, and shows its failure. */
export function ActionDialog({ title, submit, action, onClose, children }: Props) {
  const dialog = useModal();
  const { act, isBusy, failure } = useAction();
  return (
    <dialog ref={dialog} class="asking" aria-label={title} onClose={onClose} onClickCapture={dropRepeat}>
      <form
        class="stack"
        aria-busy={isBusy}
        onSubmit={(event) => {
          event.preventDefault();
          const form = new FormData(event.currentTarget);
          void act(() => action(form).then(onClose));
        }}
      >
        <h2 dir="auto">{title}</h2>
        {children}
        <Problem failure={failure} />
        <div class="row end">
          <button type="button" disabled={isBusy} onClick={onClose}>
            {say("cancel")}
          </button>
          <button type="submit" class={submit.class} aria-disabled={isBusy}>
            {isBusy ? say("working") : submit.label}
          </button>
        </div>
      </form>
    </dialog>
  );
}
