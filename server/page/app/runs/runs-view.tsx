import type { ServerInfo } from "../../../../schemas/api/server.js";
import { NewRun } from "./new-run.js";
import { RunList } from "./run-list.js";

/** A narrow screen shows the list alone when `parts` is empty, and the form alone without `parts`. */
export function RunsView({ info, parts }: { info: ServerInfo; parts: string[] | undefined }) {
  const [runId] = parts ?? [];
  return (
    <div class="runs" data-shown={parts && !runId ? "list" : "main"}>
      <RunList current={runId} />
      <main>
        <NewRun info={info} />
      </main>
    </div>
  );
}
