import type { RunDetail } from "../../../../schemas/api/runs.js";
import { path } from "../api/client.js";
import { Downloads } from "./downloads.js";
import { artifactPath, titleOf } from "./run-facts.js";
import { say } from "./say.js";

const STORED = ["final_report.html", "final_report.md", "changes.md", "search_log.md"] as const;
const EXPORTED = [
  ["csv", "csv"],
  ["csl", "csl.json"],
] as const;

/** What a reader may want alone. The rest comes with the whole folder. */
export function Files({ run }: { run: RunDetail }) {
  const files = [
    ...STORED.filter((name) => run.artifacts.includes(name)).map((name) => ({
      label: say(`file.${name}`),
      address: artifactPath(run.runId, name),
      extension: name.replace("final_report.", ""),
    })),
    ...EXPORTED.map(([format, extension]) => ({
      label: say(`file.${format}`),
      address: path`runs/${run.runId}/export?format=${format}`,
      extension,
    })),
  ];
  return (
    <section class="stack files">
      <Downloads label={say("files.single")} name={titleOf(run)} files={files} />
      <p class="soft">{say("files.rest")}</p>
    </section>
  );
}
