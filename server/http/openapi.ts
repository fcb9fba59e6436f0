import type { TSchema } from "typebox";
import { groupBy } from "../../lib/platform/lists.js";
import { VERSION } from "../../lib/platform/package-files.js";
import { ErrorReply } from "../../schemas/api/common.js";
import { Health } from "../../schemas/api/server.js";
import type { Route } from "./route.js";

export const API = "/api/v1";

const json = (schema: TSchema) => ({ "application/json": { schema } });

const ERRORS = {
  400: "The request is not valid",
  401: "The token is missing or wrong",
  403: "The Host or Origin is not this server's",
  404: "There is no such library, document, run or file",
  409: "It conflicts with what is stored",
  413: "The request is too large",
  415: "The body or a file is of a kind that is not read",
  429: "The server is busy; Retry-After says when to try again",
  "5XX": "The server, or a service that it needs, failed",
};

function parametersOf({ path, query, headers = {} }: Route) {
  const inPath = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => name);
  return [
    ...inPath.map((name) => ({ name, in: "path", required: true, schema: { type: "string" } })),
    ...Object.entries(query?.properties ?? {}).map(([name, schema]) => {
      const required = query?.required?.includes(name) ?? false;
      return { name, in: "query", required, schema };
    }),
    ...Object.entries(headers).map(([name, schema]) => ({ name, in: "header", required: false, schema })),
  ];
}

function replyOf({ stream, reply }: Route) {
  if (stream === "file") return { description: "The file", content: { "*/*": { schema: reply } } };
  if (!stream) return { description: "Done", content: json(reply) };
  const description = "Server-sent events. The schema is that of each event's data, whose type is the event's name";
  return { description, content: { "text/event-stream": { schema: reply } } };
}

function operationOf(route: Route) {
  const { name, summary, body, form, status = 200 } = route;
  const content = body ? json(body) : form && { "multipart/form-data": { schema: form } };
  const errors = Object.keys(ERRORS).filter((code) => content || !["413", "415"].includes(code));
  return {
    operationId: name,
    summary,
    parameters: parametersOf(route),
    ...(content && { requestBody: { required: true, content } }),
    responses: {
      [status]: replyOf(route),
      ...Object.fromEntries(errors.map((code) => [code, { $ref: `#/components/responses/Error${code}` }])),
    },
  };
}

const open = (operationId: string, summary: string, schema: TSchema) => ({
  get: { operationId, summary, security: [], responses: { 200: { description: "Done", content: json(schema) } } },
});

export function openApiDocument(routes: readonly Route[]) {
  const paths = [...groupBy(routes, ({ path }) => `${API}/${path}`)].map(([path, own]) => [
    path,
    Object.fromEntries(own.map((route) => [route.method, operationOf(route)])),
  ]);
  const errors = Object.entries(ERRORS).map(([code, description]) => [
    `Error${code}`,
    { description, content: json({ $ref: "#/components/schemas/Error" }) },
  ]);
  return {
    openapi: "3.1.0",
    info: { title: "Research Orchestrator", version: VERSION },
    security: [{ token: [] }],
    paths: {
      "/healthz": open("health", "Say that the server is up", Health),
      [`${API}/openapi.json`]: open("openApi", "Give this document", { type: "object" }),
      ...Object.fromEntries(paths),
    },
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      schemas: { Error: ErrorReply },
      responses: Object.fromEntries(errors),
    },
  };
}
