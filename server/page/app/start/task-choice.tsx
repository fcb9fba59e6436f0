import { change, TASKS, type Task } from "./form.js";
import { say } from "./say.js";

export function TaskChoice({ task }: { task: Task }) {
  return (
    <fieldset>
      <legend class="unseen">{say("task")}</legend>
      <div class="tasks">
        {TASKS.map((each) => (
          <label key={each}>
            <input type="radio" name="task" checked={each === task} onChange={() => change({ task: each })} />
            <b>{say(each)}</b>
            <small>{say(`${each}About`)}</small>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
