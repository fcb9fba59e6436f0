import type { ReadSource } from "../../lib/runs/decisions.js";
import { type Amount, allowanceOf, shareOut } from "../../lib/runs/spending.js";
import type { Phase } from "../../schemas/common/vocabulary.js";
import type { Role } from "../../schemas/settings/roles.js";
import { Agent } from "./agent.js";
import { type Choice, isEmpty, withoutRepeats } from "./choice.js";
import type { ResearchRunContext } from "./context.js";
import { type Findings, gather, type Haul, type Known } from "./findings.js";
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
  /** The phase whose work an agent does, if that is a later one. */
  worksFor?(task: Task): Phase;
  /** What an agent is shown in place of all the findings. */
  knows?(task: Task): Known;
}

/** An agent's whole work is one decision, since any of it can rest on a text that the folder will not hold. */
function employ<Result>(
  context: ResearchRunContext,
  known: Known,
  { phase, name, share, worksFor = phase }: { phase: Phase; name: string; share: Amount; worksFor?: Phase | undefined },
  work: (agent: Agent) => Promise<Result>,
): Promise<{ result: Result; haul: Haul }> {
  const step = `${phase}/${name}`;
  const perform = async (lookup: ReadSource) => {
    const agent = new Agent(context, known, { phase: worksFor, step, share }, lookup);
    return { result: await work(agent), haul: agent.haul() };
  };
  // The writer is shown only what is quoted.
  return phase === "4" ? perform(context.storedSource) : context.decisions.ofAgent(step, perform);
}

/** Gives each task an agent and its share of the budget, runs them side by side, and adds up what they bring. */
export async function runAgents<Task, Result>(
  context: ResearchRunContext,
  before: Findings,
  { phase, task, role, tasks, nameOf, knows, worksFor }: Team<Task>,
  work: (agent: Agent, task: Task) => Promise<Result>,
): Promise<{ findings: Findings; results: Result[]; hauls: Haul[] }> {
  const shares = shareOut(
    allowanceOf(phase, context.settings, before.calls),
    tasks.length,
    context.engine.oneCall(role),
  );
  const ended = await context.fanOut({ phase, task }, [...tasks.entries()], ([index, own]) => {
    const place = { phase, name: nameOf(own, index), share: shares[index] ?? { tokens: 0, cost: 0 } };
    return employ(context, knows?.(own) ?? before, { ...place, worksFor: worksFor?.(own) }, (agent) =>
      work(agent, own),
    );
  });
  const hauls = ended.map(({ haul }) => haul);
  pauseIfDown(hauls, before, context.settings);
  return { findings: gather(before, hauls), results: ended.map(({ result }) => result), hauls };
}

/** A reader and its work. Those of several rounds, or of two phases, can go in one wave. */
export interface Errand {
  name: string;
  worksFor: Phase;
  choose(agent: Agent): Promise<Choice>;
}

/**
 * For agents that may come upon the same quote. All of them choose before any judges, so that a quote is judged once
 * against a claim, and by an agent that does not depend on which search came back first. `hauls` has each errand's own.
 */
export async function runErrands(
  context: ResearchRunContext,
  before: Findings,
  { phase, task }: Pick<Team<Errand>, "phase" | "task">,
  errands: readonly Errand[],
): Promise<{ findings: Findings; hauls: Haul[][] }> {
  const team = {
    phase,
    role: "judge",
    nameOf: ({ name }: Errand) => name,
    worksFor: ({ worksFor }: Errand) => worksFor,
  } as const;
  const { findings, results, hauls } = await runAgents(
    context,
    before,
    { ...team, task, tasks: errands },
    (agent, { choose }) => choose(agent),
  );
  const choices = withoutRepeats(results, before.claims);
  const tasks = errands.flatMap((errand, index) => {
    const choice = choices[index];
    return choice && !isEmpty(choice) ? { ...errand, index, choice } : [];
  });
  const judged = await runAgents(
    context,
    findings,
    { ...team, task: "sets of quotes judged", tasks },
    (agent, { choice }: (typeof tasks)[number]) => agent.judge(before.claims, choice),
  );
  return {
    findings: judged.findings,
    hauls: hauls.map((own, index) => [own, ...judged.hauls.filter((_, at) => tasks[at]?.index === index)]),
  };
}

/** One agent, for work that is not divided. */
export async function runAgent<Result>(
  context: ResearchRunContext,
  before: Findings,
  { phase, name }: { phase: Phase; name: string },
  work: (agent: Agent) => Promise<Result>,
): Promise<{ findings: Findings; result: Result; haul: Haul }> {
  const share = allowanceOf(phase, context.settings, before.calls);
  const { result, haul } = await employ(context, before, { phase, name, share }, work);
  pauseIfDown([haul], before, context.settings);
  return { findings: gather(before, [haul]), result, haul };
}
