import { answerParent, leaveSignalsToParent } from "../../platform/processes/answerer.js";
import { giveWay } from "../../platform/processes/give-way.js";
import { asUnavailable } from "../catalogue/model-errors.js";
import type { Input } from "../roles/model-call.js";
import { generates, type ModelRole } from "../roles/model-roles.js";
import { startLanes } from "./lanes.js";
import { type LoadedModel, loadableModel } from "./load-model.js";
import type { HostSetup } from "./protocol.js";
import { ScoreStore } from "./score-store.js";
import { Scorer } from "./scorer.js";

// The entry of the process that holds the models. It lives exactly as long as its channel to the parent.

const loaded = new Map<ModelRole, LoadedModel>();
let store: ScoreStore | undefined;
let scorer: Scorer | undefined;

const notify = (message: string) => parent.tell(message);

/** A failure is met again by the first input, which reports it. */
async function loadAhead(roles: readonly ModelRole[]): Promise<void> {
  for (const model of roles.flatMap((role) => loaded.get(role) ?? []))
    if (model.wasBuilt) await model.load().catch(() => {});
}

/**
 * Gives the name of the runtime, once each model is known to be fit for its role. A default that was built before is,
 * so it loads while the caller goes on. A reader is large, and many runs never ask it.
 */
async function open({
  models,
  defaults,
  waits,
  assetsFolder,
  scoreCacheFolder,
  isBackground,
}: HostSetup): Promise<string> {
  if (isBackground) await giveWay();
  const lanes = await startLanes(models);
  const { name, fallbackReason } = lanes.runtime;
  if (fallbackReason !== undefined) {
    notify(`Models run on onnxruntime-web, which is slower, because onnxruntime-node did not load: ${fallbackReason}`);
  }
  for (const model of models) {
    try {
      const loadable = loadableModel(model, { lanes, assetsFolder, notify });
      loaded.set(model.role, loadable);
      if (!generates(model) && !(loadable.wasBuilt && defaults.includes(model.role))) await loadable.load();
    } catch (error) {
      throw asUnavailable(error, model.id);
    }
  }
  if (scoreCacheFolder !== undefined) store = await ScoreStore.open(scoreCacheFolder, notify);
  scorer = new Scorer(lanes, store);
  // The answer goes first, since a tokenizer holds this thread while it loads.
  if (!waits) setImmediate(() => loadAhead(models.filter((model) => !generates(model)).map(({ role }) => role)));
  return name;
}

async function score({ role, inputs }: { role: ModelRole; inputs: readonly Input[] }) {
  const [model, ready] = [loaded.get(role), scorer];
  if (!model || !ready) throw new Error("it is not loaded.");
  const results = await Promise.all(inputs.map((input) => ready.score(model, input)));
  return { results, usage: ready.usage };
}

function stop(): void {
  store?.flush();
  // An orderly exit would wait for the lanes, and ONNX Runtime aborts when its thread is ended in mid-run.
  process.kill(process.pid, "SIGKILL");
}

export type HostMethods = { open: typeof open; loadAhead: typeof loadAhead; score: typeof score };

const parent = answerParent<string>({ open, loadAhead, score }, stop);
leaveSignalsToParent();
