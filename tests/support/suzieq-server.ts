import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";

const SUZIEQ_API_KEY = "496157e6e869ef7f3d6ecb24a6f6d847b224ee4f";

/** SuzieQ's `show` verb on loopback, until the test ends. `tables` holds latest rows by their singular REST names. */
export async function suzieqServer(tables) {
  function answer(url: URL, key) {
    if (key !== SUZIEQ_API_KEY) return [401, { detail: "Invalid API Key" }];
    const rows = tables[/^\/api\/v2\/(\w+)\/show$/.exec(url.pathname)?.[1]];
    if (!rows) return [404, { detail: "Not Found" }];
    const query = url.searchParams;
    const fields = [...query.keys()].filter((field) => field !== "columns");
    const columns = query.getAll("columns");
    const found = rows
      .filter((row) => fields.every((field) => query.getAll(field).includes(row[field])))
      .filter((row) => row.type !== "internal" || query.has("type") || query.has("ifname"));
    if (columns.includes("*")) return [200, found];
    return [200, found.map((row) => Object.fromEntries(columns.map((column) => [column, row[column]])))];
  }

  const requests: URL[] = [];
  const server = createServer(({ url, headers }, response) => {
    requests.push(new URL(url, `http://${headers.host}`));
    const [status, body] = answer(requests.at(-1), headers.access_token);
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return { url: `http://127.0.0.1:${server.address().port}`, env: { SUZIEQ_API_KEY }, requests };
}
