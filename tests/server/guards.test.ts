import { rmSync, statSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, expect, test } from "vitest";
import { resolveSettings } from "../../lib/platform/settings/resolve-settings.js";
import { serverToken } from "../../server/server-token.js";
import { command } from "../support/command.js";
import { served, TOKEN } from "../support/served.js";

const server = await served({ env: { RESEARCH_SERVER_NAMES: "research.example" }, cleanUp: afterAll });

/** `fetch` allows no Host header of one's own. */
const raw = (path, headers = {}, method = "GET") =>
  new Promise((resolve, reject) =>
    request(server.url + path, { method, headers }, async (reply) =>
      resolve({ status: reply.statusCode, headers: reply.headers, body: JSON.parse(await text(reply)) }),
    )
      .on("error", reject)
      .end(),
  );

const refusal = (status, code) => ({
  status,
  body: { error: { code, message: expect.any(String), hint: expect.any(String) } },
});

test("every operation but the two open ones needs the token", async () => {
  const { paths } = (await raw("/api/v1/openapi.json")).body;
  const operations = Object.entries(paths).flatMap(([path, item]) =>
    Object.entries(item).map(([method, { security }]) => ({ path: path.replace(/\{\w+\}/g, "x"), method, security })),
  );
  expect(operations.filter(({ security }) => security).map(({ path }) => path)).toEqual([
    "/healthz",
    "/api/v1/openapi.json",
  ]);
  for (const { path, method } of [
    ...operations.filter(({ security }) => !security),
    { path: "/api/v1/x", method: "get" },
  ])
    for (const headers of [
      {},
      { authorization: "Bearer wrong" },
      { authorization: TOKEN },
      { cookie: `token=${TOKEN}` },
    ])
      expect(await raw(`${path}?token=${TOKEN}`, headers, method), `${method} ${path}`).toMatchObject(
        refusal(401, "unauthorized"),
      );
});

test.for(["elsewhere.example", "localhost.elsewhere.example", "localhost@elsewhere.example", "192.0.2.1"])(
  "the Host %s is refused, even with the token",
  async (host) => {
    for (const path of ["/", "/healthz", "/api/v1/runs"])
      expect((await raw(path, { host, authorization: `Bearer ${TOKEN}` })).body.error.code).toMatch(
        /forbidden|input-invalid/,
      );
  },
);

test("only the server's own pages may call it", async () => {
  for (const origin of ["https://elsewhere.example", "null", "http://127.0.0.1:1", `${server.url}.elsewhere.example`]) {
    const reply = await raw("/api/v1/runs", { origin, authorization: `Bearer ${TOKEN}` }, "POST");
    expect(reply).toMatchObject(refusal(403, "forbidden"));
    expect(reply.headers).not.toHaveProperty("access-control-allow-origin");
  }
  for (const headers of [
    { origin: server.url },
    { host: "localhost:1" },
    { host: "research.example", origin: "https://research.example" },
  ])
    expect(await raw("/healthz", headers)).toMatchObject({ status: 200, body: { status: "ok" } });
});

test("an unknown route has the shape of every error", async () => {
  expect(await server.api("nothing")).toMatchObject(refusal(404, "not-found"));
});

test("with none set, a token is made, kept for its owner alone, and the same after a restart", async () => {
  expect(server.token).toBeNull();
  const other = await served({ env: { RESEARCH_API_TOKEN: "" } });
  expect(other.page).toBe(`${other.url}/#token=${other.token}`);
  expect((await other.api("nothing")).status).toBe(404);
  expect((await other.stop()).code).toBe(0);
  const file = join(other.cwd, "home/.server-token");
  expect(statSync(file).mode & 0o777).toBe(0o600);
  const machine = { env: {}, settings: resolveSettings([{ origin: "the test", values: { home: dirname(file) } }]) };
  expect(await serverToken(machine)).toMatchObject({ token: other.token, file });
  writeFileSync(file, "");
  await expect(serverToken(machine)).rejects.toMatchObject({ code: "settings-invalid" });
  rmSync(file);
  expect((await serverToken(machine)).token).not.toBe(other.token);
});

test("a port in use, and a short token on a public address, are refused", async () => {
  const [taken, weak] = await Promise.all([
    command(["serve", "--port", new URL(server.url).port]),
    command(["serve", "--host", "0.0.0.0", "--port", "0"], { env: { RESEARCH_API_TOKEN: "short" } }),
  ]);
  expect(taken).toMatchObject({ code: 2, stderr: expect.stringContaining("another program is using it") });
  expect(weak).toMatchObject({ code: 2, stderr: expect.stringContaining("too short") });
});
