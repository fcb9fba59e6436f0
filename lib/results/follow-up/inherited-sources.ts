import { SERVICE_NAMES } from "../../../schemas/settings/services.js";
import { unique } from "../../platform/lists.js";
import type { Runtime } from "../../platform/runtime/runtime.js";
import { libraryExists } from "../../retrieval/library/library.js";
import { lackOf } from "../../retrieval/services/service-setup.js";
import { libraryIn } from "../../retrieval/sources/read-sources.js";
import { counted } from "../../text/counted.js";
import type { KeptRun } from "./kept-run.js";
import { placeOfCorpus } from "./source-places.js";

const listed = (names: readonly string[]) => new Intl.ListFormat("en-GB").format(names);

/**
 * What a follow-up that names no source searches besides the stored texts: the earlier run's folders and libraries, or
 * its search services if it read nothing of the user's own. A job gets no folder, since its sender may name none.
 */
export async function inheritedSources(run: KeptRun, runtime: Runtime, { folders }: { folders: boolean }) {
  const { settings, emit } = runtime;
  const { pack, sources: kept, withheld, readOwnDocuments } = run;
  const named = [Reflect.get(pack.settings, "sources") ?? []].flat().map(String);
  const own: string[] = [];
  for (const corpus of folders ? pack.corpora : []) own.push((await placeOfCorpus(corpus, settings)) ?? "");
  for (const source of named) {
    const library = libraryIn(source);
    if (library && (await libraryExists(library, runtime))) own.push(source);
  }
  const found = unique(own.filter(Boolean));
  const used = SERVICE_NAMES.filter((name) => named.some((source) => source.toLowerCase() === name));
  const isPublic = !readOwnDocuments && found.length === 0;
  const services = isPublic && !settings.offline ? used.filter((name) => !lackOf(name, runtime)) : [];
  const sources = [...found, ...services];
  const stored = `the ${counted(kept.documents.length, "source")} that ${pack.task_id} stores`;
  const unused = used.filter((name) => !services.includes(name));
  const message = [
    `No --source was given, so the run searches ${listed([stored, ...sources])}.`,
    services.length > 0 && "Its queries leave this machine; --offline prevents that.",
    unused.length > 0 && `It does not search ${listed(unused)} again unless --source says so.`,
    withheld > 0 && found.length === 0 && `Name your documents with --source to search the other ${withheld} too.`,
  ];
  emit({ type: "notice", message: message.filter(Boolean).join(" ") });
  return sources;
}
