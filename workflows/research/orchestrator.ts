import { type Runtime, withRuntime } from "../../lib/platform/runtime/runtime.js";
import { resolveSettings } from "../../lib/platform/settings/resolve-settings.js";
import { withDefaultSources } from "../../lib/retrieval/sources/default-sources.js";
import type { ResearchEvent } from "../../schemas/events.js";
import type { PlanResult } from "../../schemas/plan.js";
import type { Settings, SettingsInput } from "../../schemas/settings.js";
import { openLocalAdapters } from "./adapters.js";
import { openRequest } from "./open-request.js";
import type { ResearchRequest } from "./request.js";
import type { ResearchResult } from "./result.js";
import { runResearch } from "./run-research.js";
import type { TableResult } from "./run-table.js";
import type { TableRequest } from "./table-request.js";
import type { VerifyRequest } from "./verify-request.js";

export interface OrchestratorOptions {
  /** The keys of research.config.yaml. Neither that file nor the RESEARCH_* variables are read. */
  settings?: SettingsInput;
  /** Where the HF_* and proxy variables come from. The process's by default. */
  env?: Record<string, string | undefined>;
  onEvent?: (event: ResearchEvent) => void;
}

// What only one method needs is imported there, so that a run starts sooner.
/** Runs the five phases for a goal, and leaves a folder that an auditor can check. */
export class ResearchOrchestrator {
  private readonly settings: Settings;

  constructor(private readonly options: OrchestratorOptions = {}) {
    this.settings = resolveSettings([{ origin: "the options", values: options.settings ?? {} }]);
  }

  /** Too little evidence is an outcome. Every failure is a ResearchError with a code and a hint. */
  run(request: ResearchRequest): Promise<ResearchResult> {
    return this.hosting(request, async (given) => {
      const { checked, runtime } = await openRequest(request, given, { folders: true });
      return runResearch(checked, request.fresh ?? false, runtime, openLocalAdapters);
    });
  }

  /** Gives the plan that `run` takes, with its estimated cost, and the same as a job file. It makes no search and no folder. */
  plan(request: ResearchRequest): Promise<PlanResult & { file: string }> {
    return this.hosting(request, async (runtime) => {
      const { planResearch } = await import("./plan-research.js");
      const { result, file } = await planResearch(request, runtime, { folders: true });
      return { ...result, file };
    });
  }

  /** Runs phases 3 to 4 on given claims, or on those of a document. A false claim is a result, not a failure. */
  verify(request: VerifyRequest): Promise<ResearchResult> {
    return this.within(request, async (runtime) => {
      const { checkVerifyRequest } = await import("./verify-request.js");
      const { openVerifyAdapters } = await import("./verify-adapters.js");
      return runResearch(
        await checkVerifyRequest(request, runtime),
        request.fresh ?? false,
        runtime,
        openVerifyAdapters,
      );
    });
  }

  /** Asks each question of each document or named subject. An empty cell is a result, not a failure. */
  table(request: TableRequest): Promise<TableResult> {
    return this.within(request, async (runtime) => (await import("./run-table.js")).runTable(request, runtime));
  }

  private within<Result>(
    request: Pick<VerifyRequest, "signal" | "document">,
    work: (runtime: Runtime) => Promise<Result>,
  ) {
    return this.hosting(request, async (runtime) => work(await withDefaultSources(runtime, request)));
  }

  private hosting<Result>({ signal }: Pick<ResearchRequest, "signal">, work: (runtime: Runtime) => Promise<Result>) {
    const { settings, options } = this;
    return withRuntime({ settings, env: options.env ?? process.env, onEvent: options.onEvent, signal }, work);
  }
}
