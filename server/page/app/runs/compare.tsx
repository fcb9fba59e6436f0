import type { ApiRun, RunList } from "../../../../schemas/api/runs.js";
import { useReply } from "../api/use-reply.js";
import { go } from "../parts/address.js";
import { Field } from "../parts/field.js";
import { moment } from "../parts/format.js";
import { Pending } from "../parts/pending.js";
import { ComparisonView } from "./comparison-view.js";
import { hasReport, titleOf } from "./run-facts.js";
import { say } from "./say.js";

const questionOf = ({ workflow, goal, focus }: ApiRun) => `${workflow} ${goal} ${focus}`.toLowerCase();

/** Until another is chosen, a run is compared with the one before it that asked the same question. */
export function Compare({ run, chosen }: { run: ApiRun; chosen: string | undefined }) {
  const { reply, failure } = useReply<RunList>("runs?status=finished&limit=200");
  const others = reply?.runs.filter((other) => other.runId !== run.runId && hasReport(other));
  if (!others) return <Pending failure={failure} />;
  const same = others.filter((other) => questionOf(other) === questionOf(run));
  const otherId = chosen || (same.find(({ createdAt }) => createdAt <= run.createdAt) ?? same.at(-1))?.runId;
  if (!otherId && others.length === 0) return <p class="note">{say("compare.none")}</p>;
  const group = (label: string, runs: ApiRun[]) =>
    runs.length > 0 && (
      <optgroup label={label}>
        {runs.map((other) => (
          <option key={other.runId} value={other.runId}>
            {moment(other.createdAt)} · {titleOf(other)}
          </option>
        ))}
      </optgroup>
    );
  return (
    <div class="stack compare">
      <div class="unprinted">
        <Field label={say("compare.with")}>
          {(own) => (
            <select
              {...own}
              value={otherId ?? ""}
              onChange={(event) => go("runs", run.runId, "compare", event.currentTarget.value)}
            >
              {!otherId && <option value="">{say("compare.choose")}</option>}
              {group(say("compare.same"), same)}
              {group(
                say("compare.others"),
                others.filter((other) => !same.includes(other)),
              )}
            </select>
          )}
        </Field>
      </div>
      {otherId && <ComparisonView key={otherId} runId={run.runId} otherId={otherId} />}
    </div>
  );
}
