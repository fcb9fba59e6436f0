import type { ServerInfo } from "../../../../schemas/api/server.js";
import { Field } from "../parts/field.js";
import { CheckedFile } from "./checked-file.js";
import { change, type Form } from "./form.js";
import { say } from "./say.js";

/** Enter sends a question, but not while it confirms a word of an input method. */
function sendOnEnter(event: KeyboardEvent & { currentTarget: HTMLTextAreaElement }): void {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  if (!event.repeat) event.currentTarget.form?.requestSubmit();
}

export function QuestionBox({ form, info, fault }: { form: Form; info: ServerInfo; fault: string | undefined }) {
  const { task, text, file, isClaimList } = form;
  const kind = task === "check" || task === "table" ? task : "question";
  const box = (
    <Field label={say(`${kind}Label`)} help={kind === "table" ? say("tableHelp") : undefined} fault={fault}>
      {(own) => (
        <textarea
          {...own}
          class="question"
          dir="auto"
          rows={kind === "check" ? 5 : 3}
          placeholder={say(`${kind}Prompt`)}
          value={text}
          onInput={(event) => change({ text: event.currentTarget.value })}
          onKeyDown={(event) => kind === "question" && sendOnEnter(event)}
        />
      )}
    </Field>
  );
  if (task !== "check") return box;
  return (
    <CheckedFile file={file} maxBytes={info.maxFileBytes}>
      {box}
      <label class="row tick">
        <input type="checkbox" checked={isClaimList} onChange={() => change({ isClaimList: !isClaimList })} />
        {say("claimList")}
      </label>
    </CheckedFile>
  );
}
