import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { CorpusRecord } from "../../../schemas/audit-pack.js";
import { readCorpus } from "../../documents/corpus.js";
import type { LocalModels } from "../../models/catalogue/ports.js";
import { sum, unique } from "../../platform/lists.js";
import { NO_BASELINE } from "../../platform/runtime/baseline.js";
import type { Runtime } from "../../platform/runtime/runtime.js";
import { passwordsIn } from "../../platform/settings/passwords.js";
import { homeFolder } from "../../platform/settings/resolve-settings.js";
import { detectLanguage, type Language, mainLanguage } from "../../text/language.js";
import { awaitFiles } from "../library/await-files.js";
import { type Library, openLibrary } from "../library/library.js";
import type { RankingModels } from "../ranking/ranking.js";
import type { Source } from "../search/source.js";
import { isWebSource, type OpenWeb, openWeb } from "../services/open-web.js";
import { combineSources } from "./combine-sources.js";
import { type KeptSources, knowingKept, notReadAnew } from "./kept-sources.js";
import { describeLibrary, librarySource } from "./library-source.js";
import { openLocalSource } from "./local-source.js";
import { keepingWordsPrivate } from "./private-words.js";
import { asOutage, assertAvailable } from "./source-outage.js";

/** Sources that are known to be good, so that models can be chosen for their language. */
export interface ReadSources {
  /** A search service has no size or hash, and so no record. */
  corpora: CorpusRecord[];
  language: Language;
  /** Those that hold documents. */
  libraries: Library[];
  /**
   * Makes them searchable. With `wholeChunks` a library gives its chunks, and not the best passages in them. `asked`
   * holds the user's claims or questions, whose words a search service may be sent. With `webByKeywords` no model
   * ranks the passages of a service's results.
   */
  open(
    models: Pick<LocalModels, "family" | "embedder" | "reranker"> | undefined,
    options?: { wholeChunks?: boolean; asked?: readonly string[]; webByKeywords?: boolean },
  ): Promise<Source>;
  close(): Promise<void>;
}

export const libraryIn = (source: string) => (existsSync(source) ? undefined : /^library:(.*)$/i.exec(source)?.[1]);

export const isPath = (source: string) => libraryIn(source) === undefined && !isWebSource(source);

/** Beside other sources, an empty library is left out. */
async function describeLibraries(libraries: readonly Library[], besideOthers: boolean) {
  const described = [];
  for (const library of libraries) {
    const documents = await library.store.documents();
    if (documents.length > 0 || !besideOthers)
      described.push({ library, documents, ...(await describeLibrary(library, documents)) });
    else library.notify(`The library "${library.name}" holds no documents, and is left out.`);
  }
  return described;
}

/** The web has no language of its own: it is searched in that of `goal`. */
export async function readSources(
  named: readonly string[],
  runtime: Runtime,
  goal?: string,
  kept?: KeptSources,
): Promise<ReadSources> {
  const { settings, env, signal, emit } = runtime;
  const onNotice = (message: string) => emit({ type: "notice", message });
  const libraries: Library[] = [];
  let openedWeb: OpenWeb | undefined;
  const close = async () => {
    await Promise.all([...libraries.map((library) => library.close()), openedWeb?.close()]);
  };
  try {
    for (const name of unique(named.flatMap((source) => libraryIn(source) ?? [])))
      libraries.push(await openLibrary(name, runtime));
    await Promise.all(libraries.map(({ embedders }) => embedders.assertSame()));
    await Promise.all(libraries.map(awaitFiles));
    const besideOthers = !!kept || named.some((source) => libraryIn(source) === undefined);
    const described = await describeLibraries(libraries, besideOthers);
    const paths = named.filter(isPath);
    const reading = { reading: settings.reading, passwords: passwordsIn(env), ignore: [resolve(settings.out)] };
    const files = await readCorpus(paths, { signal, onNotice, ...reading });
    await assertAvailable(paths, files, runtime.baseline ?? NO_BASELINE);
    const web = await openWeb(named.filter(isWebSource), runtime, goal);
    openedWeb = web;
    const corpus = {
      documents: [...files.documents, ...web.pages.flatMap(({ documents }) => documents)],
      parts: [...files.parts, ...web.pages.map(({ record }) => record)],
    };
    const inLibraries = () => described.flatMap(({ documents }) => documents.map(({ fields }) => fields));
    const stored = kept ? notReadAnew(kept, [...corpus.documents, ...inLibraries()]) : { documents: [], parts: [] };
    const held = [
      ...stored.documents.map(({ text }) => ({ language: detectLanguage(text), characters: text.length })),
      { language: files.language, characters: sum(files.parts.map(({ characters }) => characters)) },
      ...[...web.pages, ...described].map(({ language, record }) => ({ language, characters: record.characters })),
    ];
    const onlyServices = web.services.length > 0 && held.every(({ characters }) => characters === 0);
    const language = onlyServices ? detectLanguage(goal ?? "") : mainLanguage(held);

    const open: ReadSources["open"] = async (models, options) => {
      const { embedder, reranker, family } = models ?? {};
      const ranking: RankingModels = { embedder, reranker, family, signal, onNotice };
      const optional = !!runtime.sourcesAreDefaults && described.length + web.services.length > 1;
      const own = described.map(({ library }) => librarySource(library, options?.wholeChunks ? undefined : ranking));
      const knowing = (source: Source) => (kept ? knowingKept(source, kept, stored.documents) : source);
      const ofWeb = options?.webByKeywords ? {} : ranking;
      const services = web.services.map((openService) => knowing(openService(ofWeb, optional)));
      const typed = [goal, settings.scope, ...settings.hypotheses, ...(options?.asked ?? [])].join("\n");
      const indexing = { indexFolder: join(homeFolder(settings), "indexes"), ...ranking };
      const indexed = corpus.parts.length > 0 ? [await openLocalSource(corpus, indexing)] : [];
      const earlier = stored.parts.length > 0 ? await openLocalSource(stored, indexing) : undefined;
      // A service is sent no word of a document that the user did not name beside it.
      const unnamed = earlier ?? (runtime.sourcesAreDefaults ? own.shift() : undefined);
      const others = unnamed ? keepingWordsPrivate(unnamed, services, typed) : services;
      return combineSources([...[...indexed, ...own].map(knowing), ...others]);
    };
    const corpora = [...corpus.parts, ...described.map(({ record }) => record), ...stored.parts];
    return { corpora, language, libraries: described.map(({ library }) => library), open, close };
  } catch (error) {
    await close();
    throw asOutage(error, !!runtime.baseline);
  }
}
