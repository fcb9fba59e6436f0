import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { BUILDER_VERSION, GRAPH_OUTPUTS } from "../graph/graph-files.js";
import type { LocatedModel } from "../locate-model.js";
import type { Lanes } from "./lanes.js";
import type { RunnableModel } from "./session.js";
import { type Task, taskOf } from "./tasks.js";

export interface LoadedModel {
  model: RunnableModel;
  task: Task;
}

interface Loading {
  lanes: Lanes;
  assetsFolder: string;
  notify(message: string): void;
}

/** Builds the model's graph if need be, and runs one input, so that a model unfit for its role is refused now. */
export async function loadModel(located: LocatedModel, { lanes, assetsFolder, notify }: Loading): Promise<LoadedModel> {
  const head = GRAPH_OUTPUTS[located.role];
  const name = `${located.fingerprint.slice(0, 32)}-${head}-${located.precision}-v${BUILDER_VERSION}`;
  const graphFolder = located.precision === "as-exported" ? undefined : join(assetsFolder, "graphs", name);
  const model = { ...located, graphFolder };
  const build = async (folder: string) => {
    notify(`Preparing ${model.id} for ONNX Runtime. This happens once.`);
    const { buildGraph } = await import("../graph/build-graph.js");
    await buildGraph(model, folder);
  };

  const builtBefore = graphFolder !== undefined && existsSync(graphFolder);
  if (graphFolder && !builtBefore) await build(graphFolder);
  // The lane loads the graph while this thread loads the tokenizer.
  const loading = lanes.probe(model, { ids: [0], segments: [0] }).catch(async (error: unknown) => {
    if (!builtBefore) throw error;
    await rm(graphFolder, { recursive: true, force: true });
    await build(graphFolder);
  });
  const [task] = await Promise.all([Promise.resolve(model).then(taskOf), loading]);
  await task(["Water is wet.", "It is."], async (tokens) => (await lanes.probe(model, tokens)).output);
  return { model, task };
}
