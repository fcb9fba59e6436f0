import { messageOf, ResearchError } from "../../platform/errors.js";
import { inBatches } from "../../platform/lists.js";
import { Child, ChildEnded, withoutSecrets } from "../../platform/processes/child.js";
import type { Environment } from "../../platform/settings/environment.js";
import { unavailable } from "../catalogue/model-errors.js";
import type { Input } from "../roles/model-call.js";
import { MODEL_ROLES, type ModelRole } from "../roles/model-roles.js";
import type { HostMethods } from "./host-main.js";
import { type HostSetup, noUsage, type Usage } from "./protocol.js";

const INPUTS_A_MESSAGE = 256;
/** For one request. An input that kills the process, or a machine short of memory, would do so for ever. */
const MOST_STARTS = 3;
const STOP_DEADLINE_MS = 2_000;
const MEMORY_HINT = "Check that about 2 GB of memory is free and run again, or pass --no-models.";

interface Started {
  child: Child<HostMethods, string>;
  opening: Promise<string>;
  usage: Usage;
}

const stop = (child: Started["child"], reason: unknown = new Error("the models have been closed.")) =>
  child.stop(reason, STOP_DEADLINE_MS);

/** The models, in a process that is started again if it dies. No score depends on which process gave it. */
export class ModelHost {
  readonly #started: Started[] = [];
  #isClosed = false;

  constructor(
    private readonly setup: HostSetup,
    private readonly env: Environment,
    private readonly signal: AbortSignal | undefined,
    private readonly onNotice: (message: string) => void,
  ) {}

  get usage(): Usage {
    const total = noUsage();
    for (const { usage } of this.#started)
      for (const role of MODEL_ROLES)
        for (const key of ["inputs", "tokens", "busyMs"] as const) total[role][key] += usage[role][key];
    return total;
  }

  /** Builds the models and begins to load them, and gives the name of the runtime. */
  open(): Promise<string> {
    return this.#use(({ opening }) => opening);
  }

  expect(role: ModelRole): void {
    this.#use(({ child }) => child.call("loadAhead", [role])).catch(() => {});
  }

  async score(role: ModelRole, inputs: readonly Input[]): Promise<Float32Array[]> {
    const asked = inBatches(inputs, INPUTS_A_MESSAGE).map((batch) =>
      this.#use((started) => this.#score(started, role, batch)),
    );
    return (await Promise.all(asked)).flat();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all(this.#started.map(({ child }) => stop(child)));
  }

  async #score(started: Started, role: ModelRole, inputs: readonly Input[]): Promise<Float32Array[]> {
    const { results, usage } = await started.child
      .call("score", { role, inputs })
      .catch((error: unknown) => this.#fail(error, "model-failed", `The ${role} failed`));
    started.usage = usage;
    // Arrays arrive as views of the whole message, and equal inputs share one.
    return results.map((result) => result.slice());
  }

  #fail(error: unknown, code: "model-failed" | "model-unavailable", what: string): never {
    if (error instanceof ChildEnded || error === this.signal?.reason) throw error;
    if (error instanceof ResearchError)
      throw new ResearchError("model-unavailable", error.message, { hint: error.hint });
    throw new ResearchError(code, `${what}: ${messageOf(error)}`, { hint: MEMORY_HINT });
  }

  #start(): Started {
    const child: Started["child"] = new Child("lib/models/host/host-main.js", {
      env: { ...withoutSecrets(this.env), ORT_DISABLE_TELEMETRY: "1" },
      onNote: this.onNotice,
    });
    const onAbort = () => stop(child, this.signal?.reason);
    this.signal?.addEventListener("abort", onAbort);
    void child.exited.then(() => this.signal?.removeEventListener("abort", onAbort));
    const opening = child
      .call("open", this.setup)
      .catch((error: unknown) => this.#fail(error, "model-unavailable", "The model runtime did not start"));
    opening.catch(() => stop(child));
    const started = { child, opening, usage: noUsage() };
    this.#started.push(started);
    return started;
  }

  /** Once closed or aborted, the last process stays, and refuses every request with the cause. */
  #running(): Started {
    const last = this.#started.at(-1);
    const mayStart = !this.#isClosed && !this.signal?.aborted;
    return last && !(last.child.hasStopped && mayStart) ? last : this.#start();
  }

  async #use<Result>(work: (started: Started) => Promise<Result>): Promise<Result> {
    for (let starts = 1; ; starts++) {
      this.signal?.throwIfAborted();
      const started = this.#running();
      try {
        await started.opening;
        return await work(started);
      } catch (error) {
        if (!(error instanceof ChildEnded)) throw error;
        if (starts < MOST_STARTS) continue;
        const said = /^.*(Error|what\(\)).*$/m.exec(error.lastWords)?.[0].trim();
        const how = `(${error.how})${said ? `: ${said}` : "."}`;
        throw unavailable(`The models' process ended ${starts} times in a row ${how}`, MEMORY_HINT);
      }
    }
  }
}
