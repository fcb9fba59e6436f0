import { join } from "node:path";
import { readCorpus } from "../lib/documents/corpus.js";
import type { Document } from "../lib/documents/metadata/document.js";
import { chooseModels } from "../lib/engines/judge/choose-models.js";
import { cosine } from "../lib/models/catalogue/ports.js";
import type { Embedder } from "../lib/models/roles/embedder.js";
import { rankBy } from "../lib/platform/lists.js";
import type { Runtime } from "../lib/platform/runtime/runtime.js";
import { homeFolder } from "../lib/platform/settings/resolve-settings.js";
import { addPaths } from "../lib/retrieval/library/add-and-sync.js";
import { openLibrary } from "../lib/retrieval/library/library.js";
import { splitPassages } from "../lib/retrieval/ranking/passages.js";
import type { Source } from "../lib/retrieval/search/source.js";
import { openLocalSource } from "../lib/retrieval/sources/local-source.js";
import { type AskPorts, openPorts } from "../workflows/ask/open-ports.js";

/** One way of answering that is measured. */
export interface Subject {
  whole: AskPorts;
  /** Does the work with one article gone from the documents and from their index. */
  without(title: string, work: (ports: AskPorts) => Promise<void>): Promise<void>;
  close(): Promise<void>;
}

async function vectorsAlone(documents: readonly Document[], embedder: Embedder) {
  const passages = documents.flatMap((document) => splitPassages(document.text).map((span) => ({ ...span, document })));
  const vectors = await embedder.embed(passages.map(({ document, start, end }) => document.text.slice(start, end)));
  const search: Source["search"] = async ({ query, limit }) => {
    const [asked = new Float32Array()] = await embedder.embed([query]);
    const nearest = rankBy([...vectors.entries()], ([, vector]) => cosine(asked, vector)).slice(0, limit);
    return { passages: nearest.flatMap(([index]) => passages[index] ?? []), passedOver: [] };
  };
  return { name: "vectors", search };
}

/** The corpus as `--source` reads it. With `vectors`, it is searched by cosine alone and there is no reranker. */
export async function fileSubject(path: string, runtime: Runtime, { vectors = false } = {}): Promise<Subject> {
  const corpus = await readCorpus([path], {});
  const { models } = await chooseModels([corpus.language], runtime, {
    roles: vectors ? ["embedder", "entailer", "reader"] : undefined,
  });
  const indexFolder = join(homeFolder(runtime.settings), "indexes");
  const open = (documents: Document[]) =>
    vectors && models
      ? vectorsAlone(documents, models.embedder)
      : openLocalSource({ ...corpus, documents }, { indexFolder, ...models });
  const whole = await open(corpus.documents);
  return {
    whole: { source: whole, models },
    async without(title, work) {
      const source = await open(corpus.documents.filter((document) => document.title !== title));
      await work({ source, models });
    },
    close: async () => models?.close(),
  };
}

export async function librarySubject(articles: ReadonlyMap<string, string>, runtime: Runtime): Promise<Subject> {
  const library = await openLibrary(runtime.settings.library, runtime, { create: true });
  await addPaths(library, [...articles.values()], {});
  const ports = await openPorts(runtime);
  return {
    whole: ports,
    async without(title, work) {
      const path = articles.get(title);
      if (!path) throw new Error(`There is no article ${title}.`);
      await library.store.removeFile(path);
      await work(ports).finally(() => addPaths(library, [path], {}));
    },
    close: async () => void (await Promise.all([ports.close(), library.close()])),
  };
}
