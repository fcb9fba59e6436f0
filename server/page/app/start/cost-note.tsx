import type { CostEstimate } from "../../../../schemas/plan.js";
import { locale } from "../state/language.js";
import type { Task } from "./form.js";
import { say } from "./say.js";

/** Rounded up to the cent, so that a small cost is never shown as none. */
const dollars = (amount: number) =>
  (Math.ceil(amount * 100 - 1e-9) / 100).toLocaleString(locale(), { style: "currency", currency: "USD" });

function wordsFor(task: Task, estimate: CostEstimate | undefined): string {
  if (!estimate) return say(task === "answer" ? "paidAnswer" : "paidRun");
  if (!estimate.total) return say("unknownPrice");
  const [low, high] = [dollars(estimate.total.low), dollars(estimate.total.high)];
  return say(low === high ? "cost" : "costBetween", { low, high });
}

export function CostNote({ task, estimate }: { task: Task; estimate: CostEstimate | undefined }) {
  return (
    <p class="note" role="status">
      {wordsFor(task, estimate)}
    </p>
  );
}
