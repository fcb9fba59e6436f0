import { EventEmitter } from "node:events";
import { Annotation, END, Send, START, StateGraph } from "@langchain/langgraph";
import type { FanOut, ResearchRunContext } from "../../handlers/research/context.js";

/** Sends each task to an agent node. LangGraph drops the siblings of a task that throws, so errors travel as values. */
export function graphFanOut(emit: ResearchRunContext["emit"]): FanOut {
  return async <Task, Result>(
    { whole, ...name }: Parameters<FanOut>[0],
    tasks: readonly Task[],
    agent: (task: Task) => Promise<Result>,
  ) => {
    if (tasks.length === 0) return [];
    type Ending = { index: number } & ({ result: Result } | { error: unknown });
    const State = Annotation.Root({
      endings: Annotation<Ending[]>({ reducer: (all, more) => [...all, ...more], default: () => [] }),
    });
    // Every running node listens on one abort signal that LangGraph keeps to itself, and Node would warn of a leak.
    if (EventEmitter.defaultMaxListeners > 0)
      EventEmitter.defaultMaxListeners = Math.max(EventEmitter.defaultMaxListeners, 2 * tasks.length + 10);
    let done = whole?.done ?? 0;
    const total = whole?.total ?? tasks.length;
    emit({ type: "progress", ...name, done, total });
    const { endings } = await new StateGraph(State)
      .addNode("agent", async ({ index }: { index: number }) => {
        const ending: Ending = await agent(tasks[index] as Task).then(
          (result) => ({ index, result }),
          (error: unknown) => ({ index, error }),
        );
        if ("result" in ending) emit({ type: "progress", ...name, done: ++done, total });
        return { endings: [ending] };
      })
      .addConditionalEdges(START, () => tasks.map((_, index) => new Send("agent", { index })))
      .addEdge("agent", END)
      .compile()
      .invoke({});
    return endings
      .toSorted((a, b) => a.index - b.index)
      .map((ending) => {
        if ("error" in ending) throw ending.error;
        return ending.result;
      });
  };
}
