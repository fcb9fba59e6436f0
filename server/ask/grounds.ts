import type { Thread } from "../../lib/engines/ask/threads.js";
import { ResearchError } from "../../lib/platform/errors.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { libraryExists } from "../../lib/retrieval/library/library.js";
import { checkedName } from "../../lib/retrieval/library/store/embedded-files.js";
import { isUrl } from "../../lib/retrieval/services/open-web.js";
import { isPath } from "../../lib/retrieval/sources/read-sources.js";
import type { Ground } from "../../schemas/ask.js";
import type { Settings } from "../../schemas/settings.js";
import { checkCallerSources } from "../callers/caller-sources.js";
import { callersName, configuredName } from "../callers/configured-sources.js";

/** A stored source as `info` offers it. A path that the server no longer offers has a name that stands for none. */
export const offeredName = (source: string, settings: Settings): string =>
  isPath(source) || isUrl(source) ? (callersName(source, settings) ?? configuredName(-1)) : source;

export async function libraryGround(name: string, runtime: Runtime): Promise<Ground> {
  if (await libraryExists(name, runtime)) return { sources: [`library:${checkedName(name)}`] };
  throw new ResearchError("library-missing", `There is no library named "${name}".`, {
    hint: "Upload a document to start it.",
  });
}

/** The sources that are named, or else the thread's, which are checked again, or else the server's own. */
export async function chosenGround(named: string[] = [], thread: Thread, runtime: Runtime): Promise<Ground> {
  const { settings } = runtime;
  const last = named.length > 0 ? undefined : (await thread.asking())?.ground;
  if (last && "run" in last) return last;
  const wanted = last?.sources.map((source) => offeredName(source, settings)) ?? named;
  if (wanted.length > 0) return { sources: await checkCallerSources(wanted, runtime) };
  return settings.sources.length > 0 ? { sources: settings.sources } : libraryGround(settings.library, runtime);
}
