import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { send } from "../api/client.js";
import { useAction } from "../api/use-action.js";
import { Problem } from "../parts/problem.js";
import { say } from "./say.js";

const SAVING_MS = 60_000;
/** A file system allows 255 bytes, and a Japanese character takes three. */
const NAME_CHARACTERS = 70;

interface Offered {
  label: string;
  address: string;
  extension: string;
}

/** Saves a file, and gives what the server says that it lacks. */
async function save({ address, extension }: Offered, name: string): Promise<string> {
  const response = await send(address);
  // With its own type, an HTML file opened at this address would share the page's origin.
  const href = URL.createObjectURL(new Blob([await response.arrayBuffer()], { type: "application/octet-stream" }));
  const stem = [...name.replace(/[\s\\/:*?"<>|]+/g, " ")].slice(0, NAME_CHARACTERS).join("");
  Object.assign(document.createElement("a"), { href, download: `${stem.trim()}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
  return decodeURIComponent(response.headers.get("Export-Warning") ?? "");
}

/** Each button works by itself, so that none waits for another. */
function Download({ file, name }: { file: Offered; name: string }) {
  const { act, isBusy, failure } = useAction();
  const [warning, setWarning] = useState("");
  return (
    <>
      <button type="button" aria-busy={isBusy} onClick={() => act(async () => setWarning(await save(file, name)))}>
        {file.label}
      </button>
      <Problem failure={failure} />
      {warning && (
        <p class="note" role="alert">
          {say("download.warning", { label: file.label })} <span lang="en">{warning}</span>
        </p>
      )}
    </>
  );
}

interface Props {
  label: string;
  /** Of the saved file, without its extension. */
  name: string;
  files: Offered[];
  children?: ComponentChildren;
}

export function Downloads({ label, name, files, children }: Props) {
  return (
    <fieldset class="row wrap downloads unprinted" aria-label={label}>
      <small aria-hidden="true">{label}</small>
      {files.map((file) => (
        <Download key={file.address} file={file} name={name} />
      ))}
      {children}
    </fieldset>
  );
}
