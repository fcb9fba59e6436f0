import { once } from "node:events";
import { createServer } from "node:http";
import { expect } from "vitest";

export const GOAL = "Does the Tarn Bridge carry lorries?";
export const TEXT = "The Tarn Bridge carries 4,000 lorries a day. The Tarn Bridge opened in 1932.";

export async function collect(events) {
  const all = [];
  for await (const event of events) all.push(event);
  return all;
}

export const eventually = (read) => expect.poll(read, { timeout: 90_000, interval: 50 });

export const endOf = async (server, id) => (await collect(server.events(`runs/${id}/events`))).at(-1).data.run;

/** Pages on loopback. `/held/NAME` is answered only after `release(NAME)`, `/go?URL` redirects, and `/changing` is never the same. */
export async function pageServer() {
  const asked = [];
  const gates = new Map();
  const gate = (name) => {
    if (!gates.has(name)) {
      const made = {};
      made.opened = new Promise((resolve) => Object.assign(made, { resolve }));
      gates.set(name, made);
    }
    return gates.get(name);
  };
  const server = createServer(async ({ url }, response) => {
    if (url === "/robots.txt") return response.writeHead(404).end();
    asked.push(url);
    if (url.startsWith("/go?")) return response.writeHead(302, { location: url.slice(4) }).end();
    if (url.startsWith("/held/")) await gate(url.slice(6)).opened;
    response
      .writeHead(200, { "content-type": "text/plain" })
      .end(url === "/changing" ? `${TEXT} It was read ${asked.length} times.` : TEXT);
  }).unref();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${server.address().port}`;
  return {
    host,
    url: `http://${host}`,
    count: (path) => asked.filter((url) => url === path).length,
    release: (name) => gate(name).resolve(),
  };
}
