import { useState } from "preact/hooks";
import type { ServerInfo } from "../../../../schemas/api/server.js";
import { libraryName } from "../documents/library-name.js";
import { say } from "./say.js";

interface Props {
  info: ServerInfo;
  chosen: string[];
  onChange: (sources: string[]) => void;
}

/** Folded away, unless the thread has none to go on with. */
export function ThreadSources({ info, chosen, onChange }: Props) {
  const [isOpen, setOpen] = useState(false);
  const offered = info.sources
    .filter(({ kind }) => kind !== "missing")
    .map((one) => (one.kind === "library" ? { ...one, name: libraryName(one.name) } : one));
  const names = chosen.map((source) => offered.find((one) => one.source === source)?.name ?? source);
  const toggle = (source: string) =>
    onChange(chosen.includes(source) ? chosen.filter((one) => one !== source) : [...chosen, source]);
  return (
    <details
      class="tucked"
      open={isOpen || chosen.length === 0}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>{chosen.length > 0 ? `${say("sources")}: ${names.join(", ")}` : say("chooseSources")}</summary>
      <fieldset class="row wrap" aria-label={say("sources")}>
        {offered.map(({ source, name }) => (
          <label key={source} class="chip">
            <input type="checkbox" checked={chosen.includes(source)} onChange={() => toggle(source)} />
            <bdi>{name}</bdi>
          </label>
        ))}
      </fieldset>
    </details>
  );
}
