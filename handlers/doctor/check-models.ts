import { existsSync } from "node:fs";
import { CATALOGUE, CLOSE_READER, DEFAULT_MODELS } from "../../lib/models/catalogue/catalogue.js";
import { ModelHost } from "../../lib/models/host/model-host.js";
import { expandPath, hubSettings } from "../../lib/models/hub/hub-settings.js";
import { locateModel } from "../../lib/models/hub/locate-model.js";
import { remoteModelIn } from "../../lib/models/remote/remote-choice.js";
import { remoteEmbedder } from "../../lib/models/remote/remote-embedder.js";
import { MODEL_ROLES, type ModelRole } from "../../lib/models/roles/model-roles.js";
import { ResearchError } from "../../lib/platform/errors.js";
import { sum } from "../../lib/platform/lists.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { type Finding, finding, lacking } from "./finding.js";

interface Wanted {
  name: string;
  role: ModelRole;
  choice: string;
  needed: boolean;
}

/** Started as a run starts it, in a process of its own and with its telemetry off. */
async function describeRuntime({ env, signal }: Runtime): Promise<string | Finding> {
  const notices: string[] = [];
  const setup = {
    models: [],
    defaults: [],
    assetsFolder: hubSettings(env, true).assetsFolder,
    scoreCacheFolder: undefined,
  };
  const host = new ModelHost(setup, env, signal, (notice) => notices.push(notice));
  const name = await host.open().finally(() => host.close());
  const fix = "Install again with --ignore-scripts, which keeps onnxruntime-node. docs/install.md says why.";
  return notices[0] ? lacking("ONNX runtime", false, notices[0], fix) : name;
}

async function describeModel({ name, role, choice, needed }: Wanted, { settings, env, signal }: Runtime) {
  const remote = role === "embedder" ? remoteModelIn(choice) : undefined;
  if (remote !== undefined) {
    remoteEmbedder({ model: remote, env, offline: settings.offline });
    return `${remote}, on an OpenAI-compatible server`;
  }
  try {
    await locateModel(role, choice, { settings: hubSettings(env, true), env, signal, onEvent() {} });
    return `${choice} is on this machine`;
  } catch (error) {
    const isHubId = CATALOGUE.has(choice) || (/^\w/.test(choice) && !existsSync(expandPath(choice, env)));
    if (!isHubId || !(error instanceof ResearchError)) throw error;
    const bytes = sum(Object.values(CATALOGUE.get(choice)?.files ?? {}).map((file) => file.bytes));
    const detail = `${choice} is not cached${bytes ? ` (${Math.round(bytes / 1e6)} MB)` : ""}`;
    return hubSettings(env, settings.offline).offline
      ? lacking(name, needed, detail, error.hint)
      : lacking(name, false, detail, "The first run that needs it downloads it.");
  }
}

/** Files are checked against their pinned hashes. Nothing is downloaded, and no model is loaded. */
export async function checkModels(runtime: Runtime): Promise<Finding[]> {
  const { models, no_models } = runtime.settings;
  const wanted = MODEL_ROLES.flatMap((role): Wanted[] => {
    if (models[role]) return [{ name: role, role, choice: models[role], needed: !no_models }];
    return Object.entries(DEFAULT_MODELS).flatMap(([family, { [role]: choice }]) =>
      // Which family a run needs depends on its text, so only the usual one is counted on.
      choice ? [{ name: `${role}, ${family}`, role, choice, needed: !no_models && family === "english" }] : [],
    );
  });
  const closely = models.close_reader ?? (models.reader ? undefined : CLOSE_READER);
  if (closely) wanted.push({ name: "reader of own documents", role: "reader", choice: closely, needed: !no_models });
  return Promise.all([
    finding("ONNX runtime", { needed: !no_models }, () => describeRuntime(runtime)),
    ...wanted.map((model) => finding(model.name, model, () => describeModel(model, runtime))),
  ]);
}
