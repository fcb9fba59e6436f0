import { Subprocess } from "../lib/platform/processes/subprocess.js";
import type { Runtime } from "../lib/platform/runtime/runtime.js";
import { Uploads } from "../workflows/library/uploads.js";
import { documentRoutes } from "./documents/document-routes.js";
import type { LibraryReads } from "./documents/library-reads.js";
import type { ServerPart } from "./http/route.js";
import type { LibrarySearches } from "./search/library-searches.js";
import { searchRoutes } from "./search/search-routes.js";

/** One process searches and lists. It never writes, so no writer's lock holds it up. */
export async function openLibraryRoutes(runtime: Runtime): Promise<ServerPart> {
  const reader = new Subprocess<LibraryReads & LibrarySearches>("server/library-main.js", runtime);
  const uploads = new Uploads(runtime);
  await uploads.resume();
  return {
    routes: [...documentRoutes(reader, uploads, runtime), ...searchRoutes(reader, runtime)],
    reads: async (source) => uploads.unread().some(({ upload }) => source === `library:${upload.agentId}`),
    pausedFor: (change) => uploads.vectors.pausedFor(change),
    close: async () => void (await Promise.all([uploads.close(), reader.close()])),
  };
}
