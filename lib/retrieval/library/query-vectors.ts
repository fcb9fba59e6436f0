import { DEFAULT_MODELS } from "../../models/catalogue/catalogue.js";
import type { ModelFamily } from "../../models/catalogue/ports.js";
import { detectLanguage } from "../../text/language.js";
import { MIN_COSINE } from "../ranking/ranking.js";
import { knowsOnlyEnglish } from "./embedders.js";
import type { Reliability } from "./fuse-candidates.js";
import type { Library } from "./library.js";

export interface QueryVectors {
  vectors: Map<string, Float32Array>;
  /** Only for the default models. */
  reliability: Map<string | null, Reliability>;
}

/** At full weight the weaker multilingual embedder would rank worse than keywords alone. */
export const RELIABILITY: Record<ModelFamily, Reliability> = {
  english: { floor: MIN_COSINE.english, trust: 1 },
  multilingual: { floor: MIN_COSINE.multilingual, trust: 0.55 },
};

/** The query in each of the library's spaces whose model knows its language. */
export async function queryVectors(library: Library, query: string): Promise<QueryVectors> {
  const { store, embedders, runtime, notify } = library;
  await embedders.assertSame();
  const found: QueryVectors = { vectors: new Map(), reliability: new Map() };
  if (runtime.settings.no_models) return found;
  const chunks = await store.spaces();
  const recorded = await embedders.recorded();
  if ([...chunks.keys()].some((own) => !recorded.some(([, { space }]) => space === own)))
    notify(
      "Some documents have no vectors yet, and only keywords find them. If nothing is making them, run research library sync.",
    );

  const embedding = recorded.map(async ([family, { choice, space }]) => {
    if (!chunks.has(space)) return;
    if (knowsOnlyEnglish(choice) && detectLanguage(query) !== "en")
      return notify("The query is not in English, so only keywords find English documents.");
    const [vector] = (await (await embedders.of(family))?.embed([query])) ?? [];
    if (vector) found.vectors.set(space, vector);
    if (choice.startsWith(`${DEFAULT_MODELS[family].embedder}@`)) found.reliability.set(space, RELIABILITY[family]);
  });
  await Promise.all(embedding);
  return found;
}
