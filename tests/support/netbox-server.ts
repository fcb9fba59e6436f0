import { once } from "node:events";
import { createServer } from "node:http";
import { text as readAll } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export const NETBOX_TOKEN = "0123456789abcdef0123456789abcdef01234567";
const NAMED = ["role", "site", "region", "tenant", "platform"];
const STATUSES = ["offline", "active", "planned", "staged", "failed", "inventory", "decommissioning"];

const nested = (given) => {
  const slug = given?.slug ?? given?.name ?? given;
  return slug ? { id: 1, display: slug, name: slug, slug } : null;
};

/** Short values, such as `site: "north"`, as NetBox nests them. */
function expanded(fields) {
  const object = { ...fields };
  for (const name of NAMED) if (name in fields) object[name] = nested(fields[name]);
  if (fields.tags) object.tags = fields.tags.map(nested);
  if (typeof fields.status === "string")
    object.status = { value: fields.status, label: fields.status[0].toUpperCase() + fields.status.slice(1) };
  if (typeof fields.primary_ip === "string") object.primary_ip = { id: 1, address: fields.primary_ip };
  return object;
}

/** As in NetBox, a filter that it does not know is ignored. */
function matches(object, query: URLSearchParams) {
  return [...new Set(query.keys())].every((field) => {
    const values = query.getAll(field);
    if (field === "tag") return values.every((slug) => object.tags?.some((tag) => tag.slug === slug));
    if (field === "name__ie") return values.some((name) => name.toLowerCase() === object.name?.toLowerCase());
    if (field === "q") return object.name?.includes(values[0]);
    const cell = object[field];
    return cell === undefined || values.includes(String(cell?.slug ?? cell?.value ?? cell?.name ?? cell));
  });
}

/**
 * NetBox's REST API on loopback, until the test ends. `devices` are like `{ name, role, site, region, tenant, tags,
 * platform, status, primary_ip }`, all plain strings; `others` holds further lists by path. `intercept` may answer a
 * request with `{ status, body, headers }`, or with "drop" to apply it and then cut the connection.
 */
export async function netboxServer(
  devices = [],
  {
    token = NETBOX_TOKEN,
    pageSize = 50,
    etags = true,
    nextOrigin = "",
    others = {},
    intercept = (_request) => undefined,
  } = {},
) {
  let [lastId, clock] = [0, Date.UTC(2026, 0, 1)];
  const touched = () => ({ last_updated: new Date(++clock).toISOString() });
  const blank = { ...Object.fromEntries(NAMED.map((name) => [name, null])), primary_ip: null, description: "" };
  const made = (path, fields) => ({
    id: ++lastId,
    display: fields.name,
    ...expanded(path === "dcim/devices" ? { ...blank, status: "active", tags: [], ...fields } : fields),
    ...touched(),
  });
  const lists = Object.entries({ "dcim/devices": devices, ...others });
  const objects = Object.fromEntries(lists.map(([path, list]) => [path, list.map((fields) => made(path, fields))]));
  const etagOf = (object) => `W/"${object.last_updated}"`;
  // A device's region is its site's: it can be filtered on, and is not shown.
  const shown = ({ region: _, ...object }) => object;
  const one = (status, object) => ({ status, body: shown(object), headers: etags ? { etag: etagOf(object) } : {} });
  const refusal = (status, detail) => ({ status, body: { detail } });

  function page(list, url: URL) {
    const found = list.filter((object) => matches(object, url.searchParams));
    const limit = Math.min(Number(url.searchParams.get("limit")) || pageSize, pageSize);
    const offset = Number(url.searchParams.get("offset"));
    const at = (start) => {
      const link = new URL(url.pathname + url.search, nextOrigin || url.origin);
      link.searchParams.set("limit", String(limit));
      link.searchParams.set("offset", String(start));
      return start >= 0 && start < found.length ? link.href : null;
    };
    const results = found.slice(offset, offset + limit).map(shown);
    return {
      status: 200,
      body: { count: found.length, next: at(offset + limit), previous: at(offset - limit), results },
    };
  }

  function answer({ method, url, headers, body }) {
    if (!headers.authorization) return refusal(403, "Authentication credentials were not provided.");
    if (headers.authorization !== `${token.startsWith("nbt_") ? "Bearer" : "Token"} ${token}`)
      return refusal(403, "Invalid token");
    const [, path, id] = /\/api\/(\w+\/[\w-]+)\/(?:(\d+)\/)?$/.exec(url.pathname) ?? [];
    const list = objects[path];
    const object = list?.find((held) => held.id === Number(id));
    if (!list || (id && !object)) return refusal(404, "Not found.");
    if (method === "GET") return id ? one(200, object) : page(list, url);
    if (body?.status && !STATUSES.includes(body.status))
      return { status: 400, body: { status: [`${body.status} is not a valid choice.`] } };
    if (method === "POST" && !id) return one(201, list[list.push(made(path, body)) - 1]);
    if (method === "POST" || !id) return refusal(405, `Method "${method}" not allowed.`);
    if (etags && headers["if-match"] && headers["if-match"] !== etagOf(object))
      return refusal(412, "Precondition failed.");
    if (method !== "DELETE") return one(200, Object.assign(object, expanded(body), touched()));
    list.splice(list.indexOf(object), 1);
    return { status: 204 };
  }

  const requests = [];
  const server = createServer(async (incoming, response) => {
    const { method, headers } = incoming;
    const url = new URL(incoming.url, `http://${headers.host}`);
    const text = await readAll(incoming);
    const request = { method, url, path: url.pathname, headers, body: text ? JSON.parse(text) : undefined };
    requests.push(request);
    const given = intercept(request);
    const reply = given && given !== "drop" ? given : answer(request);
    if (given === "drop") return response.destroy();
    response.writeHead(reply.status, { "content-type": "application/json", ...reply.headers });
    response.end(JSON.stringify(reply.body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return { url: `http://127.0.0.1:${server.address().port}`, env: { NETBOX_TOKEN: token }, requests, objects };
}
