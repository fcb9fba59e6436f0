import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** A webhook's receiver that answers with `replies` in turn, and then with 204. It checks signatures with Web Crypto. */
export async function receiver(replies = []) {
  const secret = randomBytes(32);
  const key = await crypto.subtle.importKey("raw", secret, { name: "HMAC", hash: "SHA-256" }, false, ["verify"]);
  const got = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const { "webhook-id": id, "webhook-timestamp": timestamp, "webhook-signature": header } = request.headers;
    const [version, signature] = String(header).split(",");
    const signed = Buffer.from([id, timestamp, body].join("."));
    const valid =
      version === "v1" && (await crypto.subtle.verify("HMAC", key, Buffer.from(signature, "base64"), signed));
    got.push({ path: request.url, id, timestamp: Number(timestamp), valid, ...{ payload: JSON.parse(body) } });
    const [status, headers] = replies.shift() ?? [204];
    response.writeHead(status, headers).end(status === 204 ? undefined : `No route for ${request.url}`);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${server.address().port}/hook/t0ken`;
  return { got, env: { HOOK_URL: url, HOOK_SECRET: `whsec_${secret.toString("base64")}` } };
}
