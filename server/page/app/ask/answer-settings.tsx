import type { ServerInfo } from "../../../../schemas/api/server.js";
import { Field } from "../parts/field.js";
import { draftOf, useDraft } from "../state/draft.js";
import { say } from "./say.js";

export function chosenSettings() {
  const [system, temperature] = [draftOf("system", "").value.trim(), draftOf("temperature", "").value];
  return { ...(system && { system }), ...(temperature && { temperature: Number(temperature) }) };
}

export function AnswerSettings({ info }: { info: ServerInfo }) {
  const [system, setSystem] = useDraft("system", "");
  const [temperature, setTemperature] = useDraft("temperature", "");
  if (!info.takesSystemPrompt && !info.takesTemperature) return null;
  return (
    <details class="tucked">
      <summary>{say("settings")}</summary>
      <div class="stack">
        {info.takesSystemPrompt && (
          <Field label={say("system")} help={say("systemHelp")}>
            {(own) => (
              <textarea
                {...own}
                rows={2}
                dir="auto"
                value={system}
                onInput={(event) => setSystem(event.currentTarget.value)}
              />
            )}
          </Field>
        )}
        {info.takesTemperature && (
          <Field label={say("temperature")} help={say("temperatureHelp")}>
            {(own) => (
              <input
                {...own}
                type="number"
                min={0}
                max={2}
                step="0.1"
                value={temperature}
                onInput={(event) => setTemperature(event.currentTarget.value)}
              />
            )}
          </Field>
        )}
      </div>
    </details>
  );
}
