import { EVENT_VERSION, type ResearchEvent } from "../../../schemas/events.js";
import { type Runtime, withRuntime } from "../runtime/runtime.js";
import { Shared } from "../runtime/shared.js";
import { answerParent } from "./answerer.js";
import { lowerPriority } from "./give-way.js";
import type { Call } from "./protocol.js";

/** Each call has a runtime of its own, whose signal and events are the caller's, and whose `shared` is the process's. */
export type Methods = Record<
  string,
  (input: never, runtime: Runtime, onProgress: (share: number) => void) => Promise<unknown>
>;

export type Note = { event: ResearchEvent } | { share: number };

/** How a `Subprocess` reaches those methods. */
export type Frame = {
  open(given: { niceness: number } & Pick<Runtime, "settings" | "env">): void;
  work(given: { method: string; input: unknown }, call: Call<Note>): Promise<unknown>;
  close(): void;
};

/** The far end of a `Subprocess`. `open` gets the process's own runtime, for whatever outlives a call. */
export function answerCalls(open: (runtime: Runtime) => Methods): void {
  const shared = new Shared();
  let opened: { runtime: Runtime; methods: Methods } | undefined;

  async function close(): Promise<void> {
    await parent.abortAll();
    await shared.close();
    process.exit();
  }

  const frame: Frame = {
    open({ niceness, settings, env }) {
      lowerPriority(niceness);
      const emit: Runtime["emit"] = (body) => parent.tell({ event: { version: EVENT_VERSION, ...body } });
      const runtime = { settings, env, shared, signal: shared.signal, emit };
      opened = { runtime, methods: open(runtime) };
    },
    work({ method, input }, { signal, tell }) {
      const work = opened?.methods[method];
      if (!opened || !work) throw new Error(`There is no method ${method}.`);
      const { settings, env } = opened.runtime;
      return withRuntime({ settings, env, shared, signal, onEvent: (event) => tell({ event }) }, (runtime) =>
        work(input as never, runtime, (share) => tell({ share })),
      );
    },
    close: () => void close(),
  };
  // All that is stored is whole at every moment, and a restarted server must find no rival.
  const parent = answerParent(frame, () => process.exit());
}
