import { existsSync } from "node:fs";
import { findPath, isLocalSource } from "../../lib/jobs/job-paths.js";
import { ResearchError } from "../../lib/platform/errors.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { hasDatabase } from "../../lib/platform/storage/database-url.js";
import { hostGuard } from "../../lib/retrieval/fetcher/host-guard.js";
import { libraryExists } from "../../lib/retrieval/library/library.js";
import { checkedName } from "../../lib/retrieval/library/store/embedded-files.js";
import { isUrl, isWebSource, openWeb } from "../../lib/retrieval/services/open-web.js";
import type { Job } from "../../schemas/jobs.js";
import { SERVICE_NAMES } from "../../schemas/settings/services.js";
import type { Settings } from "../../schemas/settings.js";
import { configuredSource } from "./configured-sources.js";

const KINDS = `A source is library:NAME, configured:N, a public http(s) URL, or one of ${SERVICE_NAMES.join(", ")}. To use a file, upload it to a library.`;

const refused = (message: string, hint = KINDS) => new ResearchError("input-invalid", message, { hint });

function checkUrl(source: string, place: string, { settings }: Runtime): string {
  if (settings.sources.includes(source)) return source;
  if (!URL.canParse(source)) throw refused(`${place} is not a valid URL.`);
  const url = new URL(source);
  if (url.username || url.password) throw refused(`${place} holds a login.`, "Leave the login out.");
  try {
    hostGuard(settings, [], async () => []).check(url);
  } catch {
    throw settings.offline
      ? refused(`${place} is not fetched, since the server is offline.`, "Upload the page to a library.")
      : refused(`${place} is at a private address.`, "The server's operator can add its host to allow_hosts.");
  }
  return source;
}

async function checkLibrary(name: string, place: string, runtime: Runtime): Promise<string> {
  const source = `library:${checkedName(name)}`;
  // A file of that name would be read in the library's place.
  if (existsSync(source)) throw refused(`${place} is not a source that a caller may name.`);
  if (await libraryExists(name, runtime)) return source;
  throw refused(`There is no library named "${name}".`, "Upload a document to start it.");
}

/** With a database, it is the workers that hold the keys. */
async function checkService(name: string, runtime: Runtime): Promise<string> {
  if (hasDatabase(runtime.env)) return name;
  const web = await openWeb([name], runtime, undefined).catch((cause) => {
    throw refused(ResearchError.from(cause).message, "Choose another source, or ask the operator to set this one up.");
  });
  await web.close();
  return name;
}

/** With a database, it is the workers that read it. */
function checkConfigured(source: string, place: string, { env }: Runtime): string {
  if (!isLocalSource(source) || hasDatabase(env) || findPath(source, ".")) return source;
  throw new ResearchError("source-missing", `${place} is no longer on the server.`, {
    hint: "Choose another source, or ask the operator to put it back.",
  });
}

/** Refuses all but the operator's own sources, libraries, search services and URLs that may be public. No refusal tells whether a path exists. */
export async function checkCallerSources(named: readonly string[], runtime: Runtime): Promise<string[]> {
  const sources: string[] = [];
  for (const [index, written] of named.entries()) {
    const [source, place] = [written.trim(), `Source ${index + 1}`];
    const library = /^library:([^/\\]*)$/i.exec(source)?.[1];
    const configured = configuredSource(source, runtime.settings);
    if (configured !== undefined) sources.push(checkConfigured(configured, place, runtime));
    else if (library !== undefined) sources.push(await checkLibrary(library, place, runtime));
    else if (isUrl(source)) sources.push(checkUrl(source, place, runtime));
    else if (isWebSource(source)) sources.push(await checkService(source.toLowerCase(), runtime));
    else throw refused(`${place} is not a source that a caller may name.`);
  }
  return sources;
}

/** Marks the job's URLs that are not the operator's, so that wherever it runs they lead to no private address. */
export function distrusting<Work extends Pick<Job, "settings">>(job: Work, { sources }: Settings): Work {
  const named = (job.settings.sources ?? []) as string[];
  const untrusted_urls = named.filter((source) => isUrl(source) && !sources.includes(source));
  if (untrusted_urls.length === 0) return job;
  return { ...job, settings: { ...job.settings, fetch: { ...(job.settings.fetch as object), untrusted_urls } } };
}
