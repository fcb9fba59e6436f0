import { Ajv2020 } from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { expect, onTestFinished } from "vitest";
import { start } from "./command.js";
import { scratch } from "./scratch.js";

export const TOKEN = "planted-api-token-0123456789";

/** Each server-sent event of a reply, as it arrives. */
async function* eventsOf(response) {
  let rest = "";
  for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
    const blocks = (rest + text).split("\n\n");
    rest = blocks.pop();
    for (const block of blocks) {
      const field = (name) => new RegExp(`^${name}: (.*)$`, "ms").exec(block)?.[1].split("\n")[0];
      if (field("data")) yield { name: field("event"), id: field("id"), data: JSON.parse(field("data")) };
    }
  }
}

/** Finds the schema that the served OpenAPI document gives for a reply, and checks values against it. */
function conformance(openApi) {
  const ajv = addFormats.default(new Ajv2020({ strict: false }));
  const followed = (node) =>
    node?.$ref
      ?.split("/")
      .slice(1)
      .reduce((at, key) => at[key], openApi) ?? node;
  return (method, url, response) => {
    const { pathname } = new URL(url);
    const operation = Object.entries(openApi.paths).find(
      ([path, item]) => item[method] && new RegExp(`^${path.replace(/\{\w+\}/g, "[^/]+")}$`).test(pathname),
    )?.[1][method];
    const described = followed(operation?.responses[response.status >= 500 ? "5XX" : response.status]);
    const type = response.headers.get("content-type").split(";")[0];
    if (described?.content["*/*"]) return () => {};
    const schema = operation ? followed(described?.content[type]?.schema) : openApi.components.schemas.Error;
    expect(schema, `${method} ${pathname} describes ${response.status} as ${type}`).toBeDefined();
    return (value) => expect(ajv.validate(schema, value) || [ajv.errors, value]).toBe(true);
  };
}

/**
 * Starts the built `research serve` on a free port. Pass the same `cwd` again to restart it on the same data.
 * Every reply that `api` and `events` get is checked against the OpenAPI document.
 */
export async function served({ args = ["--no-models"], cwd = scratch(), env = {}, cleanUp = onTestFinished } = {}) {
  const own = { RESEARCH_API_TOKEN: TOKEN, RESEARCH_HOME: `${cwd}/home`, ...env };
  const { child, ended } = start(["serve", "--json", ...(args.includes("--port") ? [] : ["--port", "0"]), ...args], {
    cwd,
    env: own,
  });
  const stop = (signal = "SIGTERM") => {
    child.kill(signal);
    return ended;
  };
  cleanUp(() => stop());
  const printed = await new Promise((resolve, reject) => {
    child.stdout.once("data", (line) => resolve(JSON.parse(line)));
    ended.then(({ stderr }) => reject(new Error(`The server ended:\n${stderr}`)));
  });
  if (printed.error) throw new Error(printed.error.message);
  const { url } = printed;
  const checkerOf = conformance(await (await fetch(`${url}/api/v1/openapi.json`)).json());

  /** A `body` is sent as JSON, unless it is a form, bytes or a string. */
  async function send(
    path,
    { body = undefined, method = body ? "post" : "get", headers = {}, signal = undefined } = {},
  ) {
    const isJson = body?.constructor === Object;
    const address = `${url}/api/v1/${path}`;
    const response = await fetch(address, {
      method: method.toUpperCase(),
      signal,
      body: isJson ? JSON.stringify(body) : body,
      headers: {
        authorization: `Bearer ${printed.token ?? TOKEN}`,
        ...(isJson && { "content-type": "application/json" }),
        ...headers,
      },
    });
    return { response, check: checkerOf(method.toLowerCase(), address, response) };
  }

  async function api(path, options = {}) {
    const { response, check } = await send(path, options);
    const isJson = response.headers.get("content-type").startsWith("application/json");
    const body = await (isJson ? response.json() : response.text());
    check(body);
    return { status: response.status, headers: response.headers, body };
  }

  async function* events(path, options = {}) {
    const { response, check } = await send(path, options);
    expect(response.ok || (await response.text())).toBe(true);
    for await (const event of eventsOf(response)) {
      check(event.data);
      yield event;
    }
  }

  return { ...printed, cwd, child, stop, api, events };
}
