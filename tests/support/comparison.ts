import { withRuntime } from "../../lib/platform/runtime/runtime.js";
import { resolveSettings } from "../../lib/platform/settings/resolve-settings.js";
import { environmentLayer } from "../../lib/platform/settings/settings-layers.js";
import { tellComparison } from "../../lib/results/comparison/tell-comparison.js";

/** Two opened runs, compared as the command does it. */
export function compared(first, second, values = {}) {
  const settings = resolveSettings([environmentLayer(process.env), { origin: "the test", values }]);
  return withRuntime({ settings, env: process.env }, (runtime) => tellComparison(first, second, runtime));
}
