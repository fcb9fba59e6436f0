import type { LocalModels } from "../../models/catalogue/ports.js";
import { findSentences } from "../findings/find-sentences.js";
import { followUps } from "../findings/follow-ups.js";
import { chooseQuotes } from "../judge/quote-choice.js";
import type { SourceLookup } from "../passages/surroundings.js";
import type { Extractor } from "../roles/engine.js";
import { chooseGivenQuotes } from "../statements/given-quotes.js";
import { isGiven } from "../statements/topic.js";

/** Takes sentences from the sources rather than writing any. */
export function localExtractor(lookup: SourceLookup, models: LocalModels | undefined): Extractor {
  return {
    claims: async (request) => findSentences(lookup, request),
    followUps: (request) => followUps({ lookup, models }, request),
    quotes: (request) =>
      (isGiven(request.topic) ? chooseGivenQuotes : chooseQuotes)(
        lookup,
        request.byWords ? undefined : models,
        request,
      ),
  };
}
