import { useEffect, useRef } from "preact/hooks";
import { INPUT_LIMITS } from "../../../../schemas/common/input-limits.js";
import { Field } from "../parts/field.js";
import { Problem } from "../parts/problem.js";
import { change } from "./form.js";
import type { PlanDraft } from "./plan-draft.js";
import { say } from "./say.js";

export function PlanEditor({ plan, fault }: { plan: PlanDraft; fault: string | undefined }) {
  const { subject, assumptions, parts } = plan;
  const heading = useRef<HTMLHeadingElement>(null);
  // It appears where the button was that asked for it.
  useEffect(() => {
    if (!document.activeElement?.matches("textarea, input, h1")) heading.current?.focus();
  }, []);
  const edit = (changed: Partial<PlanDraft>) => change({ plan: { ...plan, ...changed } });
  const editPart = (at: number, changed: Partial<PlanDraft["parts"][number]>) =>
    edit({ parts: parts.map((part, place) => (place === at ? { ...part, ...changed } : part)) });
  return (
    <section class="stack plan">
      <div class="row spread">
        <h2 ref={heading} tabIndex={-1}>
          {say("plan")}
        </h2>
        <button type="button" class="quiet" onClick={() => change({ plan: undefined })}>
          {say("discardPlan")}
        </button>
      </div>
      <Field label={say("subject")} help={say("subjectHelp")}>
        {(own) => (
          <textarea
            {...own}
            dir="auto"
            rows={1}
            value={subject}
            onInput={(event) => edit({ subject: event.currentTarget.value })}
          />
        )}
      </Field>
      {assumptions.map((assumption) => (
        <p key={assumption} class="notice" dir="auto">
          {assumption}
        </p>
      ))}
      {parts.map(({ question, searches }, at) => (
        <div key={at} class="plan-part">
          <Field label={say("part", { number: at + 1 })}>
            {(own) => (
              <textarea
                {...own}
                dir="auto"
                rows={1}
                value={question}
                onInput={(event) => editPart(at, { question: event.currentTarget.value })}
              />
            )}
          </Field>
          <Field label={say("searches", { number: at + 1 })}>
            {(own) => (
              <textarea
                {...own}
                dir="auto"
                rows={Math.max(2, searches.split("\n").length)}
                value={searches}
                onInput={(event) => editPart(at, { searches: event.currentTarget.value })}
              />
            )}
          </Field>
          {parts.length > 1 && (
            <button type="button" class="quiet" onClick={() => edit({ parts: parts.toSpliced(at, 1) })}>
              {say("removePart", { number: at + 1 })}
            </button>
          )}
        </div>
      ))}
      <Problem failure={fault ? { message: fault } : undefined} />
      <div>
        <button
          type="button"
          disabled={parts.length >= INPUT_LIMITS.subQuestions}
          onClick={() => edit({ parts: [...parts, { question: "", searches: "" }] })}
        >
          {say("addPart")}
        </button>
      </div>
    </section>
  );
}
