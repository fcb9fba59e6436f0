import { useState } from "preact/hooks";
import type { ApiRun, RunBody } from "../../../../schemas/api/runs.js";
import type { ServerInfo } from "../../../../schemas/api/server.js";
import type { Depth } from "../../../../schemas/common/vocabulary.js";
import { ApiError, call } from "../api/client.js";
import { useAction } from "../api/use-action.js";
import { sendingTo, whenSent } from "../documents/uploads.js";
import { go, useTitle } from "../parts/address.js";
import { Choice } from "../parts/choice.js";
import { Field } from "../parts/field.js";
import { linesOf } from "../parts/format.js";
import { Heading } from "../parts/heading.js";
import { Problem } from "../parts/problem.js";
import { SourcePicker } from "./source-picker.js";

const TASKS = { research: "Research a topic", verify: "Verify claims" };
const DEPTHS: Record<Depth, string> = { quick: "Quick", standard: "Standard", deep: "Deep" };
const NO_SOURCE = {
  code: "input-invalid",
  message: "The run has no source.",
  hint: "Tick one, or give a web address.",
};

export function NewRun({ info }: { info: ServerInfo }) {
  const [workflow, setWorkflow] = useState<keyof typeof TASKS>("research");
  const [depth, setDepth] = useState<Depth>("standard");
  const { act, dismiss, isBusy, failure } = useAction();
  useTitle("New run");

  async function start(form: FormData) {
    const text = (name: string) => String(form.get(name) ?? "").trim();
    const sources = [...form.getAll("source").map(String), ...linesOf(text("addresses"))];
    if (sources.length === 0) throw new ApiError(NO_SOURCE);
    const asked =
      workflow === "verify"
        ? { claims: linesOf(text("claims")) }
        : { goal: text("goal"), focus: text("focus") || undefined };
    const body: RunBody = { workflow, sources, depth, ...asked };
    await whenSent(sendingTo(sources.map((source) => source.replace(/^library:/, ""))));
    go("runs", (await call<ApiRun>("runs", { body })).runId);
  }

  return (
    <form
      class="sheet stack narrow"
      onInput={dismiss}
      onSubmit={(event) => {
        event.preventDefault();
        const form = new FormData(event.currentTarget);
        void act(() => start(form));
      }}
    >
      <header>
        <Heading>New run</Heading>
        <p class="soft">A run gathers evidence, looks for what contradicts it, and ties each claim to its quotes.</p>
      </header>
      <div ref={(shown) => void (failure && shown?.scrollIntoView({ block: "nearest" }))} hidden={!failure}>
        <Problem failure={failure} />
      </div>
      <Choice legend="Task" labels={TASKS} value={workflow} onChange={setWorkflow} />
      <fieldset class="stack" hidden={workflow !== "research"} disabled={workflow !== "research"}>
        <Field label="Goal" help="The topic, or the question to answer.">
          {(own) => <input {...own} name="goal" dir="auto" required pattern=".*\S.*" />}
        </Field>
        <Field label="Focus" help="Optional. What you most want to know about it.">
          {(own) => <input {...own} name="focus" dir="auto" />}
        </Field>
      </fieldset>
      <fieldset hidden={workflow !== "verify"} disabled={workflow !== "verify"}>
        <Field label="Claims" help="One claim a line, each a statement that can be true or false.">
          {(own) => <textarea {...own} name="claims" dir="auto" rows={5} required />}
        </Field>
      </fieldset>
      <SourcePicker info={info} />
      <Choice legend="Depth" labels={DEPTHS} value={depth} onChange={setDepth} />
      <div>
        <button type="submit" class="primary" aria-disabled={isBusy}>
          {isBusy ? (sendingTo(info.agentIds).length > 0 ? "Waiting for uploads…" : "Starting…") : "Start run"}
        </button>
      </div>
    </form>
  );
}
