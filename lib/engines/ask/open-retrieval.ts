import type { CorpusRecord } from "../../../schemas/audit-pack.js";
import type { LocalModels } from "../../models/catalogue/ports.js";
import { ResearchError } from "../../platform/errors.js";
import type { Runtime } from "../../platform/runtime/runtime.js";
import type { Library } from "../../retrieval/library/library.js";
import type { Source } from "../../retrieval/search/source.js";
import type { KeptSources } from "../../retrieval/sources/kept-sources.js";
import { readSources } from "../../retrieval/sources/read-sources.js";
import { retrievalModels } from "./retrieval-models.js";

export interface Retrieval {
  source: Source;
  corpora: CorpusRecord[];
  /** For the documents' language. Absent under --no-models. */
  models: LocalModels | undefined;
  libraries: Library[];
  close(): Promise<void>;
}

/** An answer has no search log, so what a search lost is said at once. In a series it would pass for a change. */
function tellingLosses(source: Source, { emit, baseline }: Runtime): Source {
  const told = new Set<string>();
  return {
    ...source,
    async search(request) {
      const result = await source.search(request);
      for (const { source: name, url = name, message } of result.losses?.filter(({ unsent }) => !unsent) ?? []) {
        if (baseline && url === name)
          throw new ResearchError("service-down", message, { hint: "Run again when it is back." });
        if (!told.has(url)) emit({ type: "notice", message: `Went on without ${url}: ${message}` });
        told.add(url);
      }
      return result;
    },
  };
}

/** What questions are answered from: a run's stored texts, the sources in the settings, or else the library. */
export async function openRetrieval(runtime: Runtime, kept?: KeptSources): Promise<Retrieval> {
  const { sources: named, library } = runtime.settings;
  const sources = await readSources(
    kept ? [] : named.length > 0 ? named : [`library:${library}`],
    runtime,
    undefined,
    kept,
  );
  let models: LocalModels | undefined;
  const close = async () => void (await Promise.all([sources.close(), models?.close()]));
  try {
    models = await retrievalModels(sources.libraries[0], sources.language, runtime);
    return {
      source: tellingLosses(await sources.open(models, { wholeChunks: true }), runtime),
      corpora: sources.corpora,
      models,
      libraries: sources.libraries,
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
