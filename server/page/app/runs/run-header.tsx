import type { RunDetail } from "../../../../schemas/api/runs.js";
import { path, send } from "../api/client.js";
import { addressOf } from "../parts/address.js";
import { Badge } from "../parts/badge.js";
import { Confirm } from "../parts/confirm.js";
import { moment } from "../parts/format.js";
import { Heading } from "../parts/heading.js";
import { Rename } from "../parts/rename.js";
import { Downloads } from "./downloads.js";
import { hasReport, isActive, titleOf } from "./run-facts.js";
import { say } from "./say.js";

const EXPORTS = ["docx", "pdf", "zip"] as const;
const NAME_LENGTH = 200;

export function RunHeader({ run }: { run: RunDetail }) {
  const [own, title] = [path`runs/${run.runId}`, titleOf(run)];
  const exports = EXPORTS.map((format) => ({
    label: say(`format.${format}`),
    address: `${own}/export?format=${format}`,
    extension: format,
  }));
  async function remove() {
    await send(own, { method: "DELETE" });
    location.replace(addressOf("history"));
  }
  return (
    <header class="run-header">
      <Heading>{title}</Heading>
      {run.goal && run.goal !== title && <p dir="auto">{run.goal}</p>}
      <div class="row wrap unprinted">
        <span role="status" class={run.status === "finished" ? "unseen" : undefined}>
          <Badge status={run.status}>{say(`status.${run.status}`)}</Badge>
        </span>
        <small>
          {say(`kind.${run.workflow}`)} · {moment(run.createdAt)}
        </small>
        <span class="row own-actions">
          <Rename
            name={title}
            maxLength={NAME_LENGTH}
            action={(name) => send(own, { method: "PATCH", body: { name } })}
          />
          {!isActive(run) && (
            <Confirm
              label={say("delete")}
              subject={title}
              question={say("delete.question", { title })}
              detail={say("delete.detail")}
              action={remove}
            />
          )}
        </span>
      </div>
      {hasReport(run) && (
        <Downloads label={say("download")} name={title} files={exports}>
          <button type="button" onClick={() => print()}>
            {say("print")}
          </button>
        </Downloads>
      )}
    </header>
  );
}
