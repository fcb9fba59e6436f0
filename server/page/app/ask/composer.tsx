import { useRef } from "preact/hooks";
import { INPUT_LIMITS } from "../../../../schemas/common/input-limits.js";
import { Field } from "../parts/field.js";
import { draftOf, useDraft } from "../state/draft.js";
import { say } from "./say.js";

interface Props {
  draftName: string;
  isBusy: boolean;
  /** Calls `onTaken` once the server has the question. Until then it stays in the box. */
  onAsk: (question: string, onTaken: () => void) => void;
  onStop: () => void;
}

/** Safari ends a composition before the Enter that confirms it, and marks that key only by this code. */
const IME_KEY_CODE = 229;

export function Composer({ draftName, isBusy, onAsk, onStop }: Props) {
  const [draft, setDraft] = useDraft(draftName, "");
  const box = useRef<HTMLTextAreaElement>(null);
  const count = draft.trim().length;
  const limit = INPUT_LIMITS.questionCharacters;
  const fault = count > limit ? say("tooLong", { count, limit }) : undefined;
  function submit() {
    const store = draftOf(draftName, "");
    const sent = store.value;
    box.current?.focus();
    if (isBusy || fault || !sent.trim()) return;
    onAsk(sent.trim(), () => store.value.startsWith(sent) && setDraft(store.value.slice(sent.length)));
  }
  function onKeyDown(event: KeyboardEvent) {
    if (event.isComposing || event.keyCode === IME_KEY_CODE) return;
    if (event.key === "Escape") onStop();
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    submit();
  }
  return (
    <div class="composer">
      <Field label={say("question")} help={say("keys")} fault={fault}>
        {(own) => (
          <textarea
            {...own}
            ref={box}
            dir="auto"
            rows={2}
            value={draft}
            onInput={(event) => setDraft(event.currentTarget.value)}
            onKeyDown={onKeyDown}
          />
        )}
      </Field>
      <button type="button" class="primary" aria-disabled={isBusy} onClick={submit}>
        {say("send")}
      </button>
    </div>
  );
}
