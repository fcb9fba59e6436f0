import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface Props {
  label: string;
  help?: string;
  /** Gets the attributes that tie a control to its label and help. */
  children: (own: { id: string; "aria-describedby": string | undefined }) => ComponentChildren;
}

export function Field({ label, help, children }: Props) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, "aria-describedby": help && `${id}-help` })}
      {help && <small id={`${id}-help`}>{help}</small>}
    </div>
  );
}
