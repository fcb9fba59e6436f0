import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { rankBy } from "../../platform/lists.js";
import { Caller } from "../../platform/processes/caller.js";
import type { Output, Tokens } from "../roles/model-call.js";
import { generates, type ModelRole } from "../roles/model-roles.js";
import type { LaneMethods } from "./lane-main.js";
import type { RuntimeInfo, Threads } from "./onnx-runtime.js";
import type { RunnableModel } from "./session.js";

/** Two inputs side by side finish sooner than each on two threads. Each lane holds its own weights, hence the caps. */
const MAX_LANES = { small: 16, larger: 2, largest: 1 };
const MAX_THREADS_A_LANE = 4;
/** To load a model takes about as long as this many of its inputs. */
const INPUTS_A_LOAD = 4;

interface Lane {
  caller: Caller<LaneMethods>;
  /** The models that it has been given work for, and so has loaded. */
  holds: Set<ModelRole>;
}

/** A thread that runs models. An uncaught error in it ends the host, which its parent reports. */
function startLane(threads: Threads): Lane {
  const worker = new Worker(new URL("./lane-main.js", import.meta.url), { workerData: threads });
  const caller = new Caller<LaneMethods>((order) => worker.postMessage(order));
  worker.on("message", (answer) => caller.receive(answer));
  return { caller, holds: new Set() };
}

export interface Lanes {
  runtime: RuntimeInfo;
  count: number;
  /** Runs on one lane, so that a model which is never busy is loaded only once. A reader has another than the rest. */
  probe(model: RunnableModel, tokens: Tokens): Promise<{ output: Output }>;
  run(model: RunnableModel, tokens: Tokens): Promise<{ output: Output; busyMs: number }>;
}

export async function startLanes(models: readonly Pick<RunnableModel, "role" | "precision">[]): Promise<Lanes> {
  const cores = availableParallelism();
  const allSmall = models.every((model) => model.precision === "int8" && !generates(model));
  const isReaderAlone = models.every(generates);
  const maxLanes = MAX_LANES[allSmall ? "small" : isReaderAlone ? "largest" : "larger"];
  const share = (lanes: number) => Math.max(1, Math.min(MAX_THREADS_A_LANE, Math.floor(cores / lanes)));
  const threads = { native: share(maxLanes), wasm: share(1) };
  const first = startLane(threads);
  const runtime = await first.caller.call("describe", undefined);
  // WebAssembly never gives memory back, so it gets one lane.
  const count = runtime.fallbackReason === undefined ? Math.min(cores, maxLanes) : 1;
  const lanes = [first];
  const another = () => {
    if (lanes.length === count) return undefined;
    lanes.push(startLane(threads));
    return lanes.at(-1);
  };
  const heldUp = new Map<ModelRole, number>();
  const runOn = (lane: Lane, model: RunnableModel, tokens: Tokens) => {
    lane.holds.add(model.role);
    return lane.caller.call("run", { model, tokens });
  };

  return {
    runtime,
    count,
    probe: (model, tokens) => runOn(generates(model) ? (lanes[1] ?? another() ?? first) : first, model, tokens),
    // A further lane loads a model only when it is idle, and once inputs have waited as long as the loading would take.
    run(model, tokens) {
      const byLoad = rankBy(lanes, ({ caller }) => -caller.load);
      const holder = byLoad.find(({ holds }) => holds.has(model.role)) ?? first;
      const idle = byLoad.find(({ caller }) => caller.load === 0);
      if (holder.caller.load === 0 || (!idle && lanes.length === count)) return runOn(holder, model, tokens);
      const inputs = (heldUp.get(model.role) ?? 0) + 1;
      heldUp.set(model.role, inputs);
      return runOn(inputs < INPUTS_A_LOAD ? holder : (idle ?? another() ?? holder), model, tokens);
    },
  };
}
