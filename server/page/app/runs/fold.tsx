import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

/** A section that is folded away on the screen. Unlike a closed `details`, it is printed. */
export function Fold({ title, children }: { title: string; children: ComponentChildren }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <section class="fold">
      <h2>
        <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {title}
        </button>
      </h2>
      <div class={isOpen ? undefined : "folded"}>{children}</div>
    </section>
  );
}
