import { useEffect, useRef } from "preact/hooks";
import { phrases } from "../state/language.js";
import en from "./failures/en.json";
import ja from "./failures/ja.json";
import zh from "./failures/zh.json";
import { say } from "./say.js";

/** Each gives the cause and, on a second line, the remedy. */
const sayFailure = phrases({ en, ja, zh });
const isWorded = (code: string): code is keyof typeof en => Object.hasOwn(en, code);

/** Without a code, it is the page's own, and already in the page's language. */
interface Shown {
  code?: string;
  message: string;
  hint?: string;
}

/** A failure in the page's language, for a place too small for a `Problem`. */
export function wordsOf({ code, message, hint = "" }: Shown): { message: string; hint: string } {
  if (code === undefined) return { message, hint };
  const [cause = "", remedy = ""] = sayFailure(isWorded(code) ? code : "internal").split("\n");
  return { message: cause, hint: remedy };
}

/** The server's own words are for programs and operators, so they are folded away. */
export function Problem({ failure }: { failure: Shown | null | undefined }) {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => box.current?.scrollIntoView({ block: "nearest" }), [failure?.code, failure?.message]);
  if (!failure) return null;
  const { message, hint } = wordsOf(failure);
  return (
    <div ref={box} class="problem" role="alert">
      <strong>{message}</strong> {hint}
      {failure.code && failure.message && (
        // Only the server's words say which input it was.
        <details open={failure.code.startsWith("input-")}>
          <summary>{say("details")}</summary>
          <span lang="en">
            {failure.message} {!failure.code.startsWith("input-") && failure.hint}
          </span>
        </details>
      )}
    </div>
  );
}
