import { DEFAULT_MODELS } from "../../models/catalogue/catalogue.js";
import type { LocalModels } from "../../models/catalogue/ports.js";
import type { Runtime } from "../../platform/runtime/runtime.js";
import type { Library } from "../../retrieval/library/library.js";
import type { Language } from "../../text/language.js";
import { chooseModels } from "../judge/choose-models.js";

type Lent = Pick<LocalModels, "embedder" | "reranker">;

/** Absent unless the library's search uses the very models that the settings give for the language. */
async function lentBy(library: Library, language: Language, runtime: Runtime): Promise<Lent | undefined> {
  const { models: named, no_models } = runtime.settings;
  const family = language === "en" ? "english" : "multilingual";
  const wanted = named.embedder ?? DEFAULT_MODELS[family].embedder;
  const choice = (await library.store.embedders())[family]?.choice;
  if (no_models || !choice || (choice !== wanted && !choice.startsWith(`${wanted}@`))) return undefined;
  const reranks = (named.reranker ?? DEFAULT_MODELS[family].reranker) !== undefined;
  const [embedder, ranking] = await Promise.all([
    library.embedders.of(family),
    reranks ? library.reranker.load() : undefined,
  ]);
  return embedder && { embedder, reranker: ranking?.reranker };
}

/** The models that answer a question. A library lends its own, so that none is loaded twice. */
export async function retrievalModels(
  library: Library | undefined,
  language: Language,
  runtime: Runtime,
): Promise<LocalModels | undefined> {
  const lent = library && (await lentBy(library, language, runtime));
  const { models } = await chooseModels([language], runtime, { roles: lent ? ["entailer", "reader"] : undefined });
  return models && { ...models, ...lent };
}
