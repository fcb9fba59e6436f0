import { useState } from "preact/hooks";
import { ActionDialog } from "./action-dialog.js";
import { Field } from "./field.js";
import { say } from "./say.js";

interface Props {
  name: string;
  maxLength?: number;
  action: (name: string) => Promise<unknown>;
  class?: string;
}

/** A button that asks for a new name. */
export function Rename({ name, maxLength, action, class: look = "quiet" }: Props) {
  const [typed, setTyped] = useState<string>();
  const label = say("rename");
  return (
    <>
      <button
        type="button"
        class={look}
        aria-label={`${label} ${name}`}
        onClick={() => setTyped(name.slice(0, maxLength))}
      >
        {label}
      </button>
      {typed !== undefined && (
        <ActionDialog
          title={label}
          submit={{ label: say("save"), class: "primary" }}
          action={async () => typed.trim() === name || action(typed.trim())}
          onClose={() => setTyped(undefined)}
        >
          <Field label={say("name")}>
            {(own) => (
              <input
                {...own}
                dir="auto"
                required
                pattern=".*\S.*"
                maxLength={maxLength}
                value={typed}
                onFocus={(event) => event.currentTarget.select()}
                onInput={(event) => setTyped(event.currentTarget.value)}
              />
            )}
          </Field>
        </ActionDialog>
      )}
    </>
  );
}
