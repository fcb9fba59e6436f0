import type { Runtime } from "../../lib/runs/runtime.js";
import type { ServerPart } from "../route.js";

export async function openDocumentRoutes(_runtime: Runtime): Promise<ServerPart> {
  return { routes: [], close: async () => {} };
}
