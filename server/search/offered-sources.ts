import { statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { findPath } from "../../lib/jobs/job-paths.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { hasDatabase } from "../../lib/platform/storage/database-url.js";
import { findLibraries } from "../../lib/retrieval/library/library.js";
import { isUrl } from "../../lib/retrieval/services/open-web.js";
import { defaultServices, lackOf, requestPrice } from "../../lib/retrieval/services/service-setup.js";
import type { OfferedSource } from "../../schemas/api/server.js";
import { SERVICE_NAMES, SERVICES } from "../../schemas/settings/services.js";
import { configuredName } from "../callers/configured-sources.js";

type Known = Omit<OfferedSource, "chosen">;

function fileOrPage(configured: string, source: string, { settings, env }: Runtime): Known[] {
  if (isUrl(configured)) {
    if (settings.offline || !URL.canParse(configured)) return [];
    // The rest of an address may hold a token.
    return [{ source, kind: "page", name: new URL(configured).host, paid: false }];
  }
  const path = findPath(configured, ".");
  const name = basename(resolve(configured)) || configured;
  // With a database, it is the workers that read it.
  if (!path) return [{ source, kind: hasDatabase(env) ? "folder" : "missing", name, paid: false }];
  return [{ source, kind: statSync(path).isDirectory() ? "folder" : "file", name, paid: false }];
}

/** Every source that a caller can choose, the operator's first. A library is among them only if it exists. */
export async function offeredSources(runtime: Runtime): Promise<OfferedSource[]> {
  const { settings, env } = runtime;
  const libraries = (await findLibraries(runtime)).names;
  const isSetUp = (name: (typeof SERVICE_NAMES)[number]) =>
    !lackOf(name, runtime) || (hasDatabase(env) && settings.sources.includes(name));
  const services = settings.offline ? [] : SERVICE_NAMES.filter(isSetUp);
  const open = [
    ...libraries.map((name): Known => ({ source: `library:${name}`, kind: "library", name, paid: false })),
    ...services.map(
      (source): Known => ({
        source,
        kind: "service",
        name: SERVICES[source].title,
        paid: requestPrice(source, runtime) > 0,
      }),
    ),
  ];
  const isNamed = (known: Known, names: string[]) =>
    names.some((name) => name.toLowerCase() === known.source.toLowerCase());
  const configured = settings.sources.flatMap((own, index) =>
    /^library:/i.test(own) || SERVICE_NAMES.some((name) => name === own.toLowerCase())
      ? open.filter((known) => isNamed(known, [own]))
      : fileOrPage(own, configuredName(index), runtime),
  );
  const defaults = settings.sources.length > 0 ? [] : [`library:${settings.library}`, ...defaultServices(runtime)];
  return [...new Set([...configured, ...open])].map((known) => ({
    ...known,
    chosen: configured.includes(known) ? "configured" : isNamed(known, defaults) ? "default" : null,
  }));
}
