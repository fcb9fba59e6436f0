import PQueue from "p-queue";
import { ResearchError } from "../../lib/platform/errors.js";
import { Subprocess } from "../../lib/platform/processes/subprocess.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { inUse } from "../../lib/retrieval/library/manage-libraries.js";
import { checkedName } from "../../lib/retrieval/library/store/embedded-files.js";
import { ApiLibrary, DeletedLibrary } from "../../schemas/api/documents.js";
import { route, type ServerPart } from "../http/route.js";
import type { ManageMethods } from "./manage-main.js";

const IDLE_MS = 60_000;

/** Makes, renames and deletes libraries, one at a time. `parts` are the server's others, whose work may read one. */
export async function openManageRoutes(runtime: Runtime, parts: readonly ServerPart[]): Promise<ServerPart> {
  const manager = new Subprocess<ManageMethods>("server/documents/manage-main.js", runtime, { idleMs: IDLE_MS });
  const turns = new PQueue({ concurrency: 1 });

  const ifUnused = (name: string, change: () => Promise<void>) =>
    turns.add(async () => {
      const source = `library:${name}`;
      if (runtime.settings.sources.includes(source))
        throw new ResearchError("library-configured", `The server's settings name "${name}" as a source.`, {
          hint: 'Take it out of "sources" first.',
        });
      for (const part of parts) if (await part.reads?.(source)) throw inUse(name);
      await (parts.find((part) => part.pausedFor)?.pausedFor?.(change) ?? change());
    });

  const path = "agents/{agentId}";
  const named = { body: ApiLibrary, reply: ApiLibrary };
  const routes = [
    route(
      {
        name: "createLibrary",
        summary: "Make an empty library.",
        method: "post",
        path: "agents",
        status: 201,
        ...named,
      },
      async ({ body }) => {
        const agentId = checkedName(body.agentId);
        await turns.add(() => manager.call("create", agentId));
        return { agentId };
      },
    ),
    route(
      { name: "renameLibrary", summary: "Rename a library. Its threads go on.", method: "patch", path, ...named },
      async ({ param, body }) => {
        const [from, to] = [checkedName(param("agentId")), checkedName(body.agentId)];
        await ifUnused(from, () => manager.call("rename", { from, to }));
        return { agentId: to };
      },
    ),
    route(
      {
        name: "deleteLibrary",
        summary: "Delete a library for good, with the only copy of what was uploaded to it.",
        method: "delete",
        path,
        reply: DeletedLibrary,
      },
      async ({ param }) => {
        const agentId = checkedName(param("agentId"));
        await ifUnused(agentId, () => manager.call("delete", agentId));
        return { agentId, deleted: true as const };
      },
    ),
  ];
  return { routes, close: () => manager.close() };
}
