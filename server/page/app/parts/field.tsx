import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface Props {
  label: string;
  help?: string | undefined;
  /** What is wrong with the value. It stands in the place of the help. */
  fault?: string | undefined;
  /** Gets the attributes that tie a control to its label and help. */
  children: (own: { id: string; "aria-describedby": string | undefined; "aria-invalid": boolean }) => ComponentChildren;
}

export function Field({ label, help, fault, children }: Props) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, "aria-describedby": (fault || help) && `${id}-help`, "aria-invalid": !!fault })}
      {fault ? (
        <small key="fault" id={`${id}-help`} class="fault" role="alert">
          {fault}
        </small>
      ) : (
        help && <small id={`${id}-help`}>{help}</small>
      )}
    </div>
  );
}
