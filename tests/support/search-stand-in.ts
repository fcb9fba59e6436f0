import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text as readAll } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

/** A line of a `.jsonl` source. A stand-in may read more fields. */
export interface Entry {
  url?: string;
  title?: string;
  published_at?: string;
  text: string;
  [field: string]: unknown;
}

export interface Reply {
  status?: number;
  headers?: Record<string, string>;
  /** An object is sent as JSON. With an error status and no body, the service's own error is sent. */
  body?: unknown;
  delayMs?: number;
  /** `hang` sends nothing, `drip` a byte at a time for ever, and `cut` half the body. */
  fault?: "hang" | "reset" | "drip" | "cut";
}

export interface Asked {
  method: string;
  url: URL;
  headers;
  /** A POST's JSON, or else the URL's parameters. */
  body;
  atMs: number;
  status?: number;
  /** What was injected in place of the answer. */
  injected?: Reply;
  /** The body of the reply. */
  sent?: unknown;
}

export interface StandInOptions {
  latencyMs?: number;
  /** Changes a reply. `index` counts all requests. */
  fault?: (request: Asked, index: number) => Reply | undefined;
  /** A share of requests fails. Which ones depends on the seed, the request and its attempt, and not on arrival. */
  randomFaults?: { rate: number; seed: number | string };
  /** Past this, 429; with `Retry-After` unless that is turned off. */
  rateLimit?: { requests: number; windowMs: number; retryAfter?: boolean };
}

const RANDOM_FAULTS: Reply[] = [
  { status: 500 },
  { status: 502, body: "<html><body>Bad Gateway</body></html>" },
  { status: 429, headers: { "retry-after": "1" } },
  { fault: "reset" },
  { fault: "cut" },
];

function faultInjector({ fault, randomFaults, rateLimit }: StandInOptions) {
  const attempts = new Map<string, number>();
  let admitted: number[] = [];
  return (request: Asked, index: number): Reply | undefined => {
    if (rateLimit) {
      admitted = admitted.filter((atMs) => atMs > request.atMs - rateLimit.windowMs);
      const seconds = Math.ceil((admitted[0] + rateLimit.windowMs - request.atMs) / 1000);
      if (admitted.length >= rateLimit.requests)
        return { status: 429, headers: rateLimit.retryAfter === false ? {} : { "retry-after": String(seconds) } };
      admitted.push(request.atMs);
    }
    const scripted = fault?.(request, index);
    if (scripted || !randomFaults) return scripted;
    const key = JSON.stringify([randomFaults.seed, request.body]);
    attempts.set(key, (attempts.get(key) ?? 0) + 1);
    const dice = createHash("sha256")
      .update(`${key} ${attempts.get(key)}`)
      .digest();
    return dice.readUInt32BE() / 2 ** 32 < randomFaults.rate
      ? RANDOM_FAULTS[dice[4] % RANDOM_FAULTS.length]
      : undefined;
  };
}

function send(response, { status = 200, headers, body, fault }: Reply) {
  if (fault === "hang") return;
  if (fault === "reset") return response.destroy();
  const text = typeof body === "string" ? body : JSON.stringify(body);
  response.writeHead(status, {
    "content-type": typeof body === "string" ? "text/html" : "application/json",
    ...headers,
  });
  if (fault === "cut") return response.write(text.slice(0, text.length / 2), () => response.destroy());
  if (fault !== "drip") return response.end(text);
  const timer = setInterval(() => response.write(" "), 10);
  response.on("close", () => clearInterval(timer));
}

/** Listens on loopback until `close`, and keeps no process alive. It needs no test runner. */
export async function searchStandIn(
  service: { answer(request: Asked): Reply; error(status: number): unknown },
  options: StandInOptions = {},
) {
  const requests: Asked[] = [];
  const load = { now: 0, most: 0 };
  const inject = faultInjector(options);
  const server = createServer(async (incoming, response) => {
    load.most = Math.max(load.most, ++load.now);
    response.on("close", () => load.now--);
    const { method = "", headers } = incoming;
    const url = new URL(incoming.url ?? "", `http://${headers.host}`);
    try {
      const body = method === "POST" ? JSON.parse(await readAll(incoming)) : Object.fromEntries(url.searchParams);
      const request: Asked = { method, url, headers, body, atMs: performance.now() };
      const injected = inject(request, requests.push(request) - 1);
      const reply = { ...(injected?.status ? {} : service.answer(request)), ...injected };
      Object.assign(request, { injected, status: reply.status ?? 200, sent: reply.body });
      // The latency includes the stand-in's own work.
      const waitMs = request.atMs + (reply.delayMs ?? options.latencyMs ?? 0) - performance.now();
      if (waitMs > 0) await sleep(waitMs);
      send(response, { ...reply, body: reply.body ?? service.error(reply.status ?? 500) });
    } catch (error) {
      send(response, { status: 400, body: `The stand-in failed: ${error}` });
    }
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const close = async () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${server.address().port}`, requests, load, close };
}
