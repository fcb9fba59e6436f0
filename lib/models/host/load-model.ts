import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { Lazy } from "../../platform/lazy.js";
import { asUnavailable } from "../catalogue/model-errors.js";
import { BUILDER_VERSION } from "../graph/graph-files.js";
import { t5Config } from "../graph/t5-config.js";
import type { LocatedModel } from "../hub/locate-model.js";
import type { Task } from "../roles/model-call.js";
import { generates, ROLES } from "../roles/model-roles.js";
import type { Lanes } from "./lanes.js";
import type { RunnableModel } from "./session.js";
import { taskOf } from "./tasks.js";

export interface LoadedModel {
  model: RunnableModel;
  task: Task;
  /** Loads it now, and not for the first result that must be computed. */
  load(): Promise<unknown>;
  /** Its graph was there, so loading it takes a second and not a minute. */
  wasBuilt: boolean;
}

interface Loading {
  lanes: Lanes;
  assetsFolder: string;
  notify(message: string): void;
}

/** A model that is loaded when it is first needed. Of a reader, the configuration is checked at once. */
export function loadableModel(located: LocatedModel, loading: Loading): LoadedModel {
  const head = `${ROLES[located.role].output}${isBlockwise(located, loading.lanes) ? "-blockwise" : ""}`;
  const name = `${located.fingerprint.slice(0, 32)}-${head}-${located.precision}-v${BUILDER_VERSION}`;
  const graphFolder = located.precision === "as-exported" ? undefined : join(loading.assetsFolder, "graphs", name);
  const model = { ...located, graphFolder };
  if (generates(model)) t5Config(model);
  const prepared = new Lazy<Task>();
  const load = () => prepared.get(() => prepare(model, loading).catch(refuse));
  const refuse = (error: unknown) => Promise.reject(asUnavailable(error, model.id));
  const wasBuilt = graphFolder !== undefined && existsSync(graphFolder);
  return { model, load, wasBuilt, task: async (input, run) => (await load())(input, run) };
}

/** Builds the model's graph if need be, and runs one input, so that a model unfit for its role is refused now. */
async function prepare(model: RunnableModel, { lanes, notify }: Loading): Promise<Task> {
  const { graphFolder } = model;
  const build = async (folder: string) => {
    notify(`Preparing ${model.id} for ONNX Runtime. This happens once.`);
    const { buildGraph } = await import("../graph/build-graph.js");
    await buildGraph(model, folder, isBlockwise(model, lanes));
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
  return task;
}

/** WebAssembly runs block-wise int8 many times slower than the plain kind, so it gets a graph without. */
function isBlockwise(model: LocatedModel, { runtime }: Lanes): boolean {
  return generates(model) && model.precision === "int8" && runtime.fallbackReason === undefined;
}
