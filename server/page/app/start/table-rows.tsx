import { Choice } from "../parts/choice.js";
import { Field } from "../parts/field.js";
import { change, type Form } from "./form.js";
import { say } from "./say.js";

export function TableRows({ form: { rows, subjects }, fault }: { form: Form; fault: string | undefined }) {
  const labels = { document: say("eachDocument"), subjects: say("eachSubject") };
  return (
    <>
      <Choice legend={say("rows")} labels={labels} value={rows} onChange={(chosen) => change({ rows: chosen })} />
      {rows === "subjects" && (
        <Field label={say("subjects")} help={say("subjectsHelp")} fault={fault}>
          {(own) => (
            <textarea
              {...own}
              dir="auto"
              rows={3}
              value={subjects}
              onInput={(event) => change({ subjects: event.currentTarget.value })}
            />
          )}
        </Field>
      )}
    </>
  );
}
