import type { ServerInfo } from "../../../../schemas/api/server.js";
import { Choice } from "../parts/choice.js";
import { Field } from "../parts/field.js";
import { Folded } from "./folded.js";
import { change, type Form } from "./form.js";
import { say } from "./say.js";

export function RunOptions({
  form,
  info,
  focusFault,
}: {
  form: Form;
  info: ServerInfo;
  focusFault: string | undefined;
}) {
  const { task, focus, depth = info.depth } = form;
  const depths = { quick: say("quick"), standard: say("standard"), deep: say("deep") };
  const isResearch = task === "research";
  return (
    <Folded label={say("options")} isNeeded={depth !== info.depth || (isResearch && !!focus.trim())}>
      <Choice legend={say("depth")} labels={depths} value={depth} onChange={(chosen) => change({ depth: chosen })} />
      {isResearch && (
        <Field label={say("focus")} fault={focusFault}>
          {(own) => (
            <input
              {...own}
              dir="auto"
              value={focus}
              onInput={(event) => change({ focus: event.currentTarget.value })}
            />
          )}
        </Field>
      )}
    </Folded>
  );
}
