import { useState } from "preact/hooks";
import { ActionDialog } from "./action-dialog.js";

interface Props {
  /** On the button that asks and on the one that acts, such as "Delete". */
  label: string;
  /** What it is done to, which tells a screen reader one row's button from another's. */
  subject?: string;
  question: string;
  /** What will be lost. */
  detail?: string;
  action: () => Promise<unknown>;
  class?: string;
}

/** A button that asks before it does what cannot be undone. */
export function Confirm({ label, subject, question, detail, action, class: look = "quiet" }: Props) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" class={look} aria-label={subject && `${label} ${subject}`} onClick={() => setOpen(true)}>
        {label}
      </button>
      {isOpen && (
        <ActionDialog
          title={question}
          submit={{ label, class: "danger" }}
          action={action}
          onClose={() => setOpen(false)}
        >
          {detail && <p>{detail}</p>}
        </ActionDialog>
      )}
    </>
  );
}
