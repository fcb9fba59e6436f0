import { useEffect, useState } from "preact/hooks";
import type { ServerInfo } from "../../../../schemas/api/server.js";
import { size } from "../parts/format.js";
import { Problem } from "../parts/problem.js";
import { type ChosenFile, droppedFiles, pickedFiles } from "./chosen-files.js";
import { say } from "./say.js";
import { UploadList } from "./upload-list.js";
import { upload } from "./uploads.js";

const holdsFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;

function Chooser({ isFolder, onFiles }: { isFolder: boolean; onFiles: (files: ChosenFile[]) => void }) {
  return (
    <label class="button">
      <input
        ref={(input) => void input?.toggleAttribute("webkitdirectory", isFolder)}
        type="file"
        class="unseen"
        multiple
        onChange={({ currentTarget }) => {
          onFiles(pickedFiles(currentTarget.files));
          currentTarget.value = "";
        }}
      />
      {say(isFolder ? "chooseFolder" : "chooseFiles")}
    </label>
  );
}

/** It takes a drop anywhere on the page, since a browser leaves the page to show a file that misses. */
export function DropZone({ library, info, onAdd }: { library: string; info: ServerInfo; onAdd?: () => void }) {
  const [isOver, setOver] = useState(false);
  const [fault, setFault] = useState<"nothingDropped" | "unreadable">();
  function add(files: ChosenFile[]) {
    setFault(files.length === 0 ? "nothingDropped" : undefined);
    if (files.length > 0) onAdd?.();
    void upload(files, library, info.maxFileBytes);
  }
  useEffect(() => {
    const left = new AbortController();
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer || !holdsFiles(event)) return;
      if (event.defaultPrevented) return setOver(false);
      event.preventDefault();
      setOver(event.type === "dragover");
      if (event.type === "drop") droppedFiles(event.dataTransfer).then(add, () => setFault("unreadable"));
    };
    for (const type of ["dragover", "dragleave", "drop"] as const)
      document.addEventListener(type, onDrag, { signal: left.signal });
    return () => left.abort();
  }, [library, info.maxFileBytes, onAdd]);
  return (
    <div class="drop-zone">
      <div class="drop" data-dropping={isOver}>
        <b>{say("drop")}</b>
        <div class="row wrap">
          <Chooser isFolder={false} onFiles={add} />
          <Chooser isFolder onFiles={add} />
        </div>
        <small>{say("kinds", { size: size(info.maxFileBytes) })}</small>
      </div>
      <Problem failure={fault && { message: say(fault) }} />
      <UploadList library={library} />
    </div>
  );
}
