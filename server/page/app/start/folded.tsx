import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

interface Props {
  label: string;
  /** It holds something that the user has to see, and so stays open. */
  isNeeded: boolean;
  children: ComponentChildren;
}

export function Folded({ label, isNeeded, children }: Props) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="more" open={isOpen || isNeeded} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{label}</summary>
      <div class="stack">{children}</div>
    </details>
  );
}
