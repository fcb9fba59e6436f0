import { stringify } from "yaml";
import type { CostEstimate, PlannedQuestion, PlanResult } from "../../../schemas/plan.js";
import { groupBy, unique } from "../../platform/lists.js";
import { loadTemplate } from "../../platform/templates/template-files.js";
import { oneLine } from "../../text/terms.js";
import { dollars } from "../reports/chat-view.js";

/** What the file needs besides the plan, as the keys of a job. */
export interface JobKeys {
  asked: Record<string, unknown>;
  settings: Record<string, unknown>;
}

const block = (values: object, indent = "") => stringify(values, { lineWidth: 0 }).trimEnd().replace(/^/gm, indent);

const written = ({ searches = [], ...question }: PlannedQuestion) => ({
  ...question,
  ...(searches.length > 0 && {
    searches: searches.map(({ query, viewpoint }) => (viewpoint ? { [viewpoint]: query } : query)),
  }),
});

const UNKNOWN = "unknown; give the model's price in the prices setting";

function range(cost: CostEstimate["total"]): string {
  if (!cost) return UNKNOWN;
  return cost.high === 0 ? "nothing" : `about ${unique([cost.low, cost.high].map(dollars)).join(" to ")}`;
}

function costLines({ chat, search: { searches, cost } }: CostEstimate): string[] {
  const lines =
    cost.high > 0 ? [`Search services: ${range(cost)}, for ${searches.low} to ${searches.high} searches.`] : [];
  if (!chat) return lines.length > 0 ? lines : ["No chat model and no paid search service is used."];
  const [input, output] = [chat.input_tokens, chat.output_tokens].map((tokens) => tokens.toLocaleString("en"));
  const price = chat.cost === null ? "" : `about ${dollars(chat.cost)}, for `;
  return [`Chat models: ${price}${input} tokens in and ${output} out, as a usual run of this depth takes.`, ...lines];
}

/** A job file with one job, which `batch` runs. */
export async function planFile(result: PlanResult, { asked, settings }: JobKeys, templates: string | undefined) {
  const { goal, resolved_goal, follows, plan, sources, engines, estimate, planning_cost } = result;
  const { subject, assumptions = [], sub_questions } = plan;
  const byEngine = groupBy(engines, ({ engine, model }) => (model ? `${model} (${engine})` : engine));
  const render = await loadTemplate("plan/plan.yaml.hbs", templates);
  return render({
    cost: range(estimate.total),
    costs: costLines(estimate),
    planningCost: planning_cost ? dollars(planning_cost) : undefined,
    resolvedGoal: resolved_goal !== goal && oneLine(resolved_goal),
    asked: block(asked),
    reading: block({ subject, ...(assumptions.length > 0 && { assumptions }) }, "  "),
    questions: block({ sub_questions: sub_questions.map(written) }, "  "),
    defaultSources: !settings.sources && oneLine(sources.join(", ")),
    follows: follows && oneLine(follows),
    engines: oneLine(
      [...byEngine].map(([name, roles]) => `${name} to ${roles.map(({ role }) => role).join(", ")}`).join("; "),
    ),
    settings: block(settings),
  });
}
