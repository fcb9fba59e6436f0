import { existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { makeFolder } from "../../storage/make-folder.js";
import { draftPath, draftsOf } from "../drafts.js";
import type { LocatedModel } from "../locate-model.js";
import { encoderConfig } from "../model-config.js";
import { WEIGHTS_FILE } from "../model-files.js";
import { bert } from "./bert.js";
import { deberta } from "./deberta.js";
import { GRAPH_FILE } from "./graph-files.js";
import { GraphWriter } from "./graph-writer.js";
import { Layers } from "./layers.js";
import { Safetensors } from "./safetensors.js";

const ABANDONED_AFTER_MS = 3_600_000;

/**
 * Writes a checkpoint's ONNX graph to `folder`, which appears whole or not at all. The word table, which is most of a
 * checkpoint, is left out: a run reads the few rows that it needs from the checkpoint itself.
 */
export async function buildGraph(model: LocatedModel, folder: string): Promise<void> {
  const config = encoderConfig(model);
  const checkpoint = new Safetensors(join(model.folder, WEIGHTS_FILE));
  const draft = draftPath(folder);
  try {
    const layers = new Layers(new GraphWriter(), config, checkpoint, model.precision === "int8");
    const states = (config.architecture === "bert" ? bert : deberta)(layers, model.role !== "embedder");
    const logits = () => layers.classifier(states, config.architecture === "bert" ? "Tanh" : "Gelu");
    const outputs = {
      embedder: () => states,
      reranker: logits,
      entailer: () => layers.graph.node("Concat", [logits(), states], { axis: 1 }),
    };
    const output = outputs[model.role]();
    makeFolder(draft);
    for (const { path, abandoned } of await draftsOf(folder, ABANDONED_AFTER_MS)) {
      if (abandoned) await rm(path, { recursive: true, force: true });
    }
    await layers.graph.write(draft, output);
    await rename(draft, folder);
  } catch (error) {
    // Another process may have finished the same graph first.
    if (!existsSync(join(folder, GRAPH_FILE))) throw error;
  } finally {
    checkpoint.close();
    await rm(draft, { recursive: true, force: true }).catch(() => {});
  }
}
