import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { DocumentText } from "../../../../schemas/document-text.js";
import { call } from "../api/client.js";
import { useAction } from "../api/use-action.js";
import { size } from "../parts/format.js";
import { Problem } from "../parts/problem.js";
import { change } from "./form.js";
import { say } from "./say.js";

const SHOWN_CHARACTERS = 400;

interface Props {
  file: DocumentText | undefined;
  maxBytes: number;
  /** Shown until there is a file. */
  children: ComponentChildren;
}

/** Takes the file to be checked, dropped or chosen. It is read at once, so that a bad one is refused here. */
export function CheckedFile({ file, maxBytes, children }: Props) {
  const { act, isBusy, failure } = useAction();
  const [refusal, setRefusal] = useState<string>();
  const chooser = useRef<HTMLInputElement>(null);

  function read([given, ...others]: File[]): void {
    if (!given) return;
    const tooLarge = given.size > maxBytes ? say("largeFile", { most: size(maxBytes) }) : undefined;
    const fault = others.length > 0 ? say("oneFile") : tooLarge;
    setRefusal(fault);
    if (fault) return;
    const body = new FormData();
    body.append("file", given);
    void act(async () => change({ file: await call<DocumentText>("texts", { body }) }));
  }

  /** A drop that is taken here does not go on to the library. */
  function take(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") read([...event.dataTransfer.files]);
  }

  return (
    <fieldset class="to-check" aria-busy={isBusy} onDragOver={take} onDrop={take}>
      {file ? (
        <div class="read-file">
          <div class="row spread">
            <b dir="auto">{file.name}</b>
            <button type="button" class="quiet" onClick={() => change({ file: undefined })}>
              {say("removeFile")}
            </button>
          </div>
          <p class="soft clamped" dir="auto">
            {file.text.slice(0, SHOWN_CHARACTERS).replace(/^#+ /gm, "")}
          </p>
          {!!file.notices?.length && <p class="notice">{say("readInPart")}</p>}
        </div>
      ) : (
        children
      )}
      <button type="button" aria-disabled={isBusy} onClick={() => chooser.current?.click()}>
        {say(isBusy ? "reading" : file ? "otherFile" : "chooseFile")}
      </button>
      <input
        ref={chooser}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          read([...(currentTarget.files ?? [])]);
          currentTarget.value = "";
        }}
      />
      <Problem failure={refusal ? { message: refusal } : failure} />
    </fieldset>
  );
}
