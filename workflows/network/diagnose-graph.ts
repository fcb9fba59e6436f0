import { Annotation, END, START, StateGraph } from "@langchain/langgraph";
import { conclude } from "../../handlers/network/diagnose/conclude.js";
import type { DiagnoseContext, DiagnoseHandler, Investigation } from "../../handlers/network/diagnose/context.js";
import { deepPass } from "../../handlers/network/diagnose/deep-pass.js";
import { guard } from "../../handlers/network/diagnose/guard.js";
import { switchOffTracing } from "../../lib/tracing.js";

const State = Annotation.Root({ known: Annotation<Investigation>() });

export async function runDiagnoseGraph(context: DiagnoseContext, start: Investigation): Promise<Investigation> {
  switchOffTracing();
  let from = "start";
  const node =
    (to: string, handler: DiagnoseHandler) =>
    async ({ known }: typeof State.State) => {
      context.runtime.emit({ type: "transition", from, to });
      from = to;
      return { known: { ...known, ...(await handler(context, known)) } };
    };

  const { known } = await new StateGraph(State)
    .addNode("guard", node("guard", guard))
    .addNode("deep pass", node("deep pass", deepPass))
    .addNode("stop", node("stop", conclude))
    .addEdge(START, "guard")
    .addEdge("guard", "deep pass")
    .addEdge("deep pass", "stop")
    .addEdge("stop", END)
    .compile()
    .invoke({ known: start });
  return known;
}
