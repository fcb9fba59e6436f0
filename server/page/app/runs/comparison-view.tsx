import { useState } from "preact/hooks";
import { answerParts } from "../../../../lib/text/answer-marks.js";
import type { Report } from "../../../../schemas/api/report.js";
import type { DiffReply } from "../../../../schemas/api/runs.js";
import type { Comparison } from "../../../../schemas/comparison.js";
import { path } from "../api/client.js";
import { useReply } from "../api/use-reply.js";
import { addressOf } from "../parts/address.js";
import { moment } from "../parts/format.js";
import { Pending } from "../parts/pending.js";
import type { Sides } from "./changed-claim.js";
import { Changes } from "./changes.js";
import { CitationPanel } from "./citation-panel.js";
import { type Citation, Citing, citationOf } from "./citing.js";
import { PlainAnswer } from "./plain-answer.js";
import { say } from "./say.js";

function Answer({ side, comparison, sides }: { side: "earlier" | "later"; comparison: Comparison; sides: Sides }) {
  const { answer, created_at } = comparison[side];
  const { runId, report } = sides[side];
  const borrowed = [...report.quotes.map(({ quote }) => quote), ...report.claims.map(({ statement }) => statement)];
  const spans = answerParts(answer, borrowed).flatMap((part) => (part.claim ? [{ text: " " }, part] : part));
  return (
    <section class="answer-box">
      <div class="row wrap spread">
        <h3>{say(`compare.${side}`)}</h3>
        <small>
          <a href={addressOf("runs", runId)}>{moment(created_at)}</a>
        </small>
      </div>
      <div lang={report.language ?? undefined}>
        <Citing.Provider value={(span) => sides.open(citationOf(sides[side], span))}>
          <PlainAnswer spans={spans} />
        </Citing.Provider>
      </div>
    </section>
  );
}

/** Two runs in their order of time: the answer before and after, and then what moved it. */
export function ComparisonView({ runId, otherId }: { runId: string; otherId: string }) {
  const [citation, open] = useState<Citation>();
  const diff = useReply<DiffReply>(path`runs/${runId}/diff?earlier=${otherId}`);
  const own = useReply<Report>(path`runs/${runId}/report`);
  const other = useReply<Report>(path`runs/${otherId}/report`);
  if (!diff.reply || !own.reply || !other.reply)
    return <Pending failure={diff.failure ?? own.failure ?? other.failure} />;
  const { comparison } = diff.reply;
  const [mine, theirs] = [
    { runId, report: own.reply },
    { runId: otherId, report: other.reply },
  ];
  const sides = comparison.swapped ? { earlier: mine, later: theirs, open } : { earlier: theirs, later: mine, open };
  const differences = new Set(
    comparison.setup.flatMap(({ kind }) => (kind === "question" ? [] : say(`setup.${kind}`))),
  );
  return (
    <div class="report comparison">
      <h2>{say(`answer.${comparison.answer_change}`)}</h2>
      <div class="side-by-side">
        <Answer side="earlier" comparison={comparison} sides={sides} />
        <Answer side="later" comparison={comparison} sides={sides} />
      </div>
      {differences.size > 0 && <p class="note">{say("setup", { what: [...differences].join(say("comma")) })}</p>}
      <Changes comparison={comparison} sides={sides} />
      {comparison.matched_by === "words" && <p class="soft">{say("compare.byWords")}</p>}
      {citation && <CitationPanel citation={citation} onClose={() => open(undefined)} />}
    </div>
  );
}
