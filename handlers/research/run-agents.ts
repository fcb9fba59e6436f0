import { allowanceOf, shareOut } from "../../lib/runs/spending.js";
import type { Role } from "../../schemas/settings/roles.js";
import type { Phase } from "../../schemas/vocabulary.js";
import { Agent } from "./agent.js";
import type { ResearchRunContext } from "./context.js";
import { type Findings, gather } from "./findings.js";
import { pauseIfDown } from "./outages.js";

interface Team<Task> {
  phase: Phase;
  /** For the progress bar. */
  task: string;
  /** The role that their calls to a chat model are in. */
  role: Role;
  tasks: readonly Task[];
  /** An agent's step in the journal, within the phase. */
  nameOf(task: Task, index: number): string;
  /** What an agent is shown in place of all the findings. */
  knows?(task: Task): Pick<Findings, "topic" | "judgements" | "readings">;
}

/** Gives each task an agent and its share of the budget, runs them side by side, and adds up what they bring. */
export async function runAgents<Task, Result>(
  context: ResearchRunContext,
  before: Findings,
  { phase, task, role, tasks, nameOf, knows }: Team<Task>,
  work: (agent: Agent, task: Task) => Promise<Result>,
): Promise<{ findings: Findings; results: Result[] }> {
  const shares = shareOut(
    allowanceOf(phase, context.settings, before.calls),
    tasks.length,
    context.engine.oneCall(role),
  );
  const team = tasks.map((own, index) => {
    const share = shares[index] ?? { tokens: 0, cost: 0 };
    return { own, agent: new Agent(context, knows?.(own) ?? before, { phase, name: nameOf(own, index), share }) };
  });
  const results = await context.fanOut({ phase, task }, team, ({ agent, own }) => work(agent, own));
  const hauls = team.map(({ agent }) => agent.haul());
  pauseIfDown(hauls, before);
  return { findings: gather(before, hauls), results };
}

/** The same for work that is not divided. */
export async function runAgent<Result>(
  context: ResearchRunContext,
  before: Findings,
  { phase, name }: { phase: Phase; name: string },
  work: (agent: Agent) => Promise<Result>,
): Promise<{ findings: Findings; result: Result }> {
  const share = allowanceOf(phase, context.settings, before.calls);
  const agent = new Agent(context, before, { phase, name, share });
  const result = await work(agent);
  pauseIfDown([agent.haul()], before);
  return { findings: gather(before, [agent.haul()]), result };
}
