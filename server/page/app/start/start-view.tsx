import { useEffect } from "preact/hooks";
import type { ServerInfo } from "../../../../schemas/api/server.js";
import { AnswerSettings } from "../ask/answer-settings.js";
import { useTitle } from "../parts/address.js";
import { Heading } from "../parts/heading.js";
import { Problem } from "../parts/problem.js";
import { useStore } from "../state/store.js";
import { costsMoney } from "./chosen-sources.js";
import { CostNote } from "./cost-note.js";
import { takeHandedRequest } from "./edit-again.js";
import { faultsOf } from "./faults.js";
import { draft, EMPTY } from "./form.js";
import { PlanEditor } from "./plan-editor.js";
import { QuestionBox } from "./question-box.js";
import { planIn, requestOf } from "./request.js";
import { RunOptions } from "./run-options.js";
import { say } from "./say.js";
import { SourceChoice } from "./source-choice.js";
import { TableRows } from "./table-rows.js";
import { TaskChoice } from "./task-choice.js";
import { estimateOf, useStart } from "./use-start.js";

export function StartView({ info }: { info: ServerInfo }) {
  const form = useStore(draft);
  const { submit, dismiss, failure, wasTried, lacksSource, isWarned, doing } = useStart(info);
  useTitle(say("title"));
  useEffect(() => takeHandedRequest(info), []);
  // A refusal is of the request as it stood, and a dropped file changes that with no input event.
  useEffect(() => void dismiss(), [JSON.stringify(requestOf(form, info))]);
  const { task } = form;
  const faults = faultsOf(form, info, wasTried);
  const [plan, estimate, isPaid] = [planIn(form), estimateOf(form, info), costsMoney(form, info)];
  const needsEstimate = task === "research" && isPaid && !estimate;
  const label = needsEstimate
    ? plan
      ? "updateCost"
      : "seeCost"
    : isWarned
      ? "startAnyway"
      : (`${task}Start` as const);
  return (
    <form
      class="sheet stack start"
      noValidate
      onInput={dismiss}
      onSubmit={(event) => {
        event.preventDefault();
        submit(false);
      }}
    >
      <Heading>{say("heading")}</Heading>
      {form.carried && (
        <p class="note row spread">
          {say(form.carried.follow ? "carriedFollow" : "carried")}
          <button type="button" class="quiet" onClick={() => draft.set(EMPTY)}>
            {say("clear")}
          </button>
        </p>
      )}
      <TaskChoice task={task} />
      <QuestionBox form={form} info={info} fault={faults.text} />
      {task === "table" && <TableRows form={form} fault={faults.subjects} />}
      <SourceChoice form={form} info={info} pagesFault={faults.pages} isLacking={lacksSource} />
      {task !== "answer" && <RunOptions form={form} info={info} focusFault={faults.focus} />}
      {task === "answer" && <AnswerSettings info={info} />}
      {plan && <PlanEditor plan={plan} fault={faults.plan} />}
      {isPaid && (task === "answer" || estimate || isWarned) && <CostNote task={task} estimate={estimate} />}
      <Problem failure={failure} />
      <div class="row wrap start-buttons">
        <button
          type="submit"
          class="primary"
          aria-disabled={!!doing}
          onClick={(event) => event.detail > 1 && event.preventDefault()}
        >
          {say(doing ?? label)}
        </button>
        {task === "research" && !plan && !isPaid && (
          <button type="button" aria-disabled={!!doing} onClick={() => submit(true)}>
            {say("seePlan")}
          </button>
        )}
      </div>
    </form>
  );
}
