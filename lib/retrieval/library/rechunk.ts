import { sha256 } from "../../platform/hash.js";
import { sum } from "../../platform/lists.js";
import { Indexer, recipeOf } from "./indexer.js";
import type { IngestOptions } from "./ingest.js";
import type { Library } from "./library.js";

/** Cuts anew the documents that other settings cut. It works from the stored text, and needs no file or password. */
export async function rechunkStale(library: Library, { onProgress }: IngestOptions): Promise<void> {
  const { store, runtime } = library;
  const { chunking } = runtime.settings;
  const stale = (await store.documents()).filter(({ fields, recipe }) => recipe !== recipeOf(fields, chunking));
  const total = sum(stale.map(({ characters }) => characters));
  const indexer = new Indexer(library, { total, onProgress });
  await indexer.run(async () => {
    for (const document of stale) {
      const text = await store.text(document.id);
      // Another process has replaced it meanwhile.
      if (text === undefined || sha256(text) !== document.fields.sha256) continue;
      const { id, path, fields, recipe } = document;
      await indexer.add({ id, path, document: { ...fields, text }, replaces: recipe }, text.length);
    }
  });
}
