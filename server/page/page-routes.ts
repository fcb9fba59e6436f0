import { readdir, readFile } from "node:fs/promises";
import type { HttpBindings } from "@hono/node-server";
import type { Hono } from "hono";
import { getMimeType } from "hono/utils/mime";
import { ResearchError } from "../../lib/platform/errors.js";
import { packagePath } from "../../lib/platform/package-files.js";

const BUILT = packagePath("dist/page");
const CLOSED = "default-src 'none'; base-uri 'none'; form-action 'none'";
const OWN = ["script", "style", "img", "connect"].map((kind) => `${kind}-src 'self'`).join("; ");
const PAGE_POLICY = `${CLOSED}; ${OWN}; frame-ancestors 'none'; require-trusted-types-for 'script'`;

const readPage = (name: string) =>
  readFile(`${BUILT}/${name}`, "utf8").catch((cause) => {
    throw new ResearchError("not-found", "The web page has not been built.", { hint: "Run npm run build.", cause });
  });

/** These files hold no data, so they need no token. */
export function addPage(app: Hono<{ Bindings: HttpBindings }>): void {
  app.get("/", async (context) =>
    context.html(await readPage("index.html"), 200, { "Content-Security-Policy": PAGE_POLICY }),
  );

  app.get("/assets/:name", async (context, next) => {
    const names = await readdir(`${BUILT}/assets`).catch(() => []);
    const name = names.find((each) => each === context.req.param("name"));
    if (!name) return next();
    return context.body(await readFile(`${BUILT}/assets/${name}`), 200, {
      "Content-Type": getMimeType(name) ?? "application/octet-stream",
      // An asset's name holds the hash of its content.
      "Cache-Control": "max-age=31536000, immutable",
    });
  });
}
