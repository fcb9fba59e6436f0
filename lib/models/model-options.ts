import { join } from "node:path";
import type { Runtime } from "../platform/runtime/runtime.js";
import { homeFolder } from "../platform/settings/resolve-settings.js";

/** What `openModels` takes from a runtime, whichever models are asked for. */
export const modelOptionsOf = ({ settings, env, signal, emit, shared, purse, isBackground }: Runtime) => ({
  choices: settings.models,
  scoreCacheFolder: join(homeFolder(settings), "scores"),
  offline: settings.offline,
  env,
  signal,
  onEvent: emit,
  shared,
  isBackground,
  ...(purse && { billing: { purse, prices: settings.prices } }),
});
