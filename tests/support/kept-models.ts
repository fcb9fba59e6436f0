import { withRuntime } from "../../lib/platform/runtime/runtime.js";
import { Shared } from "../../lib/platform/runtime/shared.js";
import { resolveSettings } from "../../lib/platform/settings/resolve-settings.js";
import { openLocalAdapters } from "../../workflows/research/adapters.js";
import { checkRequest } from "../../workflows/research/request.js";
import { runResearch } from "../../workflows/research/run-research.js";
import { afterFile } from "./after-file.js";
import { researchBy } from "./runs.js";

/** The `research` of runs.ts for one test file, whose runs load the models once, as those of a batch do. */
export function researchWithKeptModels(onEvent = undefined) {
  const shared = new Shared();
  afterFile(() => shared.close());
  return researchBy((request, values) => {
    const settings = resolveSettings([{ origin: "the test", values }]);
    return withRuntime({ settings, env: process.env, shared, onEvent, signal: undefined }, (runtime) =>
      runResearch(checkRequest(request, settings), false, runtime, openLocalAdapters),
    );
  });
}
