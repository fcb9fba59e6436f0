import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { ResearchError, systemCodeOf } from "../lib/platform/errors.js";
import type { Runtime } from "../lib/platform/runtime/runtime.js";
import type { ServerSettings } from "../schemas/settings/server.js";
import { openAskRoutes } from "./ask/ask-routes.js";
import { openManageRoutes } from "./documents/manage-routes.js";
import { makeApp } from "./http/app.js";
import { inUrl, isWildcard } from "./http/guards.js";
import type { ServerPart } from "./http/route.js";
import { openLibraryRoutes } from "./library-routes.js";
import { openRunRoutes } from "./runs/run-routes.js";
import { serverToken } from "./server-token.js";
import { openTextRoutes } from "./texts/text-routes.js";

/** Ten large files on a slow line take longer than the five minutes that Node allows. */
const UPLOAD_LIMIT_MS = 3_600_000;

/** For a request that never reaches the app, since its Host or address makes no URL. */
function malformed(): Response {
  const error = {
    code: "input-invalid",
    message: "The request's address is not valid.",
    hint: "Check its Host header.",
  };
  return Response.json({ error }, { status: 400 });
}

async function listen(server: Server, { host, port }: ServerSettings): Promise<string> {
  await once(server.listen(port, host), "listening").catch((cause) => {
    const why = systemCodeOf(cause) === "EADDRINUSE" ? "another program is using it" : systemCodeOf(cause);
    throw new ResearchError("usage", `Cannot listen on ${inUrl(host)}:${port}: ${why}.`, {
      hint: "Choose another --port or --host.",
      cause,
    });
  });
  return `http://${isWildcard(host) ? "127.0.0.1" : inUrl(host)}:${(server.address() as AddressInfo).port}`;
}

/** The port is taken first, so that a second server fails before it touches the first one's work. */
export async function startServer(runtime: Runtime) {
  const access = await serverToken(runtime);
  const parts: ServerPart[] = [];
  const server = createServer({ requestTimeout: UPLOAD_LIMIT_MS });
  const url = await listen(server, runtime.settings.server);
  const close = async () => {
    server.close();
    server.closeAllConnections();
    await Promise.all(parts.map((part) => part.close()));
  };
  const opening = (async () => {
    for (const open of [openLibraryRoutes, openRunRoutes, openAskRoutes, openTextRoutes])
      parts.push(await open(runtime));
    parts.push(await openManageRoutes(runtime, [...parts]));
    const routes = parts.flatMap((part) => part.routes);
    return getRequestListener(makeApp(routes, access.token, runtime).fetch, {
      overrideGlobalObjects: false,
      errorHandler: malformed,
    });
  })();
  server.on(
    "request",
    (request, response) =>
      void opening.then(
        (answer) => answer(request, response),
        () => {},
      ),
  );
  await opening.catch(async (error) => {
    await close();
    throw error;
  });
  return { url, ...access, close };
}
