import type { RunDetail } from "../../../../schemas/api/runs.js";
import { send } from "../api/client.js";
import { useAction } from "../api/use-action.js";
import { Problem } from "../parts/problem.js";
import notes from "./file-notes.json" with { type: "json" };
import { artifactPath, exportPath } from "./run-facts.js";

const NOTES = new Map(Object.entries(notes));
const SAVING_MS = 60_000;

const EXPORTS = { docx: "Word", pdf: "PDF", zip: "Zip of all files" };

async function download(address: string, name: string): Promise<void> {
  const bytes = await (await send(address)).arrayBuffer();
  // With its own type, an HTML file opened at this address would share the page's origin.
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}

export function Downloads({ run }: { run: RunDetail }) {
  const { act, failure } = useAction();
  const names = new Set([...[...NOTES.keys()].filter((name) => run.artifacts.includes(name)), ...run.artifacts]);
  return (
    <div class="sheet narrow">
      <Problem failure={failure} />
      {names.size === 0 && <p class="note">This run has no files yet.</p>}
      {run.artifacts.includes("audit_pack.json") && (
        <p class="row">
          {Object.entries(EXPORTS).map(([format, label]) => (
            <button
              key={format}
              type="button"
              onClick={() => act(() => download(exportPath(run, format), `${run.runId}.${format}`))}
            >
              {label}
            </button>
          ))}
        </p>
      )}
      <ul class="files">
        {[...names].map((name) => (
          <li key={name} class="row spread">
            <span>
              <code>{name}</code> <small>{NOTES.get(name)}</small>
            </span>
            <button
              type="button"
              class="quiet"
              aria-label={`Download ${name}`}
              onClick={() => act(() => download(artifactPath(run, name), `${run.runId}-${name}`))}
            >
              Download
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
