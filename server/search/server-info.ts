import { estimateCost } from "../../lib/engines/llm/estimate-cost.js";
import { VERSION } from "../../lib/platform/package-files.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { lackOf } from "../../lib/retrieval/services/service-setup.js";
import type { OfferedSource, ServerInfo } from "../../schemas/api/server.js";
import { chatEngineOf, usesChat } from "../../schemas/settings/engines.js";
import { engineOf, enginesOf, nameOfEngines } from "../../schemas/settings/role-engines.js";
import { SERVICE_NAMES } from "../../schemas/settings/services.js";
import { maxFileBytes } from "../documents/receive-upload.js";

export function serverInfo(runtime: Runtime, agentIds: string[], sources: OfferedSource[]): ServerInfo {
  const { settings } = runtime;
  const { library, offline } = settings;
  const writer = engineOf(settings, "write");
  return {
    version: VERSION,
    engine: nameOfEngines(enginesOf(settings)),
    takesSystemPrompt: usesChat(writer),
    takesTemperature: !!chatEngineOf(writer)?.takesTemperature,
    defaultAgentId: library,
    agentIds,
    services: offline ? [] : SERVICE_NAMES.filter((name) => !lackOf(name, runtime)),
    sources,
    offline,
    paidModels: estimateCost(settings).cost !== 0,
    depth: settings.depth,
    maxFileBytes: maxFileBytes(runtime),
  };
}
