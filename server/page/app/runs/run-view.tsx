import type { Report } from "../../../../schemas/api/report.js";
import type { RunDetail } from "../../../../schemas/api/runs.js";
import type { ServerInfo } from "../../../../schemas/api/server.js";
import { path } from "../api/client.js";
import { useReply } from "../api/use-reply.js";
import { FollowUps } from "../ask/follow-ups.js";
import { addressOf, useTitle } from "../parts/address.js";
import { EmptySheet } from "../parts/empty-sheet.js";
import { Pending } from "../parts/pending.js";
import { Compare } from "./compare.js";
import { Files } from "./files.js";
import { PlainAnswer } from "./plain-answer.js";
import { ReportView } from "./report-view.js";
import { hasReport, isActive, titleOf } from "./run-facts.js";
import { RunHeader } from "./run-header.js";
import { say } from "./say.js";
import { Underway } from "./underway.js";

const TABS = ["report", "compare", "files"] as const;

interface Props {
  info: ServerInfo;
  runId: string;
  /** What follows the id in the address. */
  parts: string[];
}

function Finished({ info, run, parts: [tab, other] }: Omit<Props, "runId"> & { run: RunDetail }) {
  const { runId } = run;
  const { reply: report, failure } = useReply<Report>(path`runs/${runId}/report`);
  const shown = TABS.find((name) => name === tab) ?? "report";
  return (
    <>
      <nav class="tabs run-tabs" aria-label={say("tabs")}>
        {TABS.map((name) => (
          <a
            key={name}
            href={name === "report" ? addressOf("runs", runId) : addressOf("runs", runId, name)}
            aria-current={name === shown && "page"}
          >
            {say(`tab.${name}`)}
          </a>
        ))}
      </nav>
      {/* It stays, so that its sorted tables and open folds are as they were left. */}
      <div hidden={shown !== "report"}>
        {report ? (
          <ReportView run={run} report={report}>
            <FollowUps info={info} runId={runId} />
          </ReportView>
        ) : (
          <Pending failure={failure} />
        )}
      </div>
      {shown === "compare" && <Compare run={run} chosen={other} />}
      {shown === "files" && <Files run={run} />}
    </>
  );
}

export function RunView({ info, runId, parts }: Props) {
  const { reply: run, failure } = useReply<RunDetail>(path`runs/${runId}`, {
    pollMs: (run) => (run && isActive(run) ? 2000 : 15_000),
  });
  useTitle(run ? titleOf(run) : say("kind.research"));
  if (!run) return <EmptySheet failure={failure} />;
  return (
    <div class="sheet run">
      <RunHeader run={run} />
      {run.status !== "finished" && <Underway run={run} />}
      {hasReport(run) && <Finished info={info} run={run} parts={parts} />}
      {run.status === "finished" && !hasReport(run) && (
        <div class="answer-box">
          <PlainAnswer spans={[{ text: run.answer ?? "" }]} />
        </div>
      )}
    </div>
  );
}
