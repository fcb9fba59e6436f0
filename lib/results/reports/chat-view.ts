import { groupBy } from "../../platform/lists.js";
import type { Say } from "../../platform/templates/wording.js";
import { usageOf } from "../../runs/spending.js";
import { escapeMarkdown } from "../../text/markdown.js";
import type { RunRecord } from "./run-record.js";

const answered = ({ calls }: RunRecord) => calls.filter(({ failure }) => !failure);
const fallbacksOf = ({ failures }: RunRecord) => failures.filter(({ fallback }) => fallback).length;

export const hadChatReply = (run: RunRecord) => answered(run).length > 0;

/** A cost that is not nothing never rounds to it. */
export const dollars = (cost: number) =>
  `$${cost > 0 && cost < 0.01 ? Number(cost.toPrecision(2)).toFixed(6).replace(/0+$/, "") : cost.toFixed(2)}`;

export function chatWarning(run: RunRecord, say: Say): string | false {
  const count = fallbacksOf(run);
  return count > answered(run).length && say("warning.fallbacks", { count });
}

/** What chat models did, and at what cost. A role in which no call was answered is not credited to its model. */
export function viewChat(run: RunRecord, say: Say): (string | false)[] {
  const { header, brief, calls } = run;
  if (!header.engine.chat_models) return [];
  const served = Object.entries(header.engine.chat_models).filter(([role]) =>
    role === "write" ? brief.written : answered(run).some((call) => call.role === role),
  );
  const work = [...groupBy(served, ([, model]) => model)].map(([model, own]) =>
    say("method.chat_work", {
      model: model ? escapeMarkdown(model) : say("server_model"),
      roles: own.map(([role]) => say(`role.${role}`)).join(say("comma")),
    }),
  );
  const { input_tokens, output_tokens, cost } = usageOf(calls);
  return [
    work.length > 0 && say("method.chat", { work: work.join(say("semicolon")) }),
    !!brief.written && say("written.method", { ...brief.written, worded: brief.written.firmness_checked }),
    say("method.usage", {
      calls: calls.length,
      input: input_tokens.toLocaleString("en"),
      output: output_tokens.toLocaleString("en"),
      cost: cost === null ? say("cost_unknown") : dollars(cost),
      fallbacks: fallbacksOf(run),
    }),
  ];
}
