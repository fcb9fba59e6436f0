import type { LocalModels } from "../../models/ports.js";
import { chooseGivenQuotes } from "../../verify/given-quotes.js";
import { isGiven } from "../../verify/topic.js";
import type { Extractor } from "../engine.js";
import { findSentences } from "../findings/find-sentences.js";
import { followUps } from "../findings/follow-ups.js";
import { chooseQuotes } from "./quote-choice.js";
import type { SourceLookup } from "./surroundings.js";

/** Takes sentences from the sources rather than writing any. */
export function localExtractor(lookup: SourceLookup, models: LocalModels | undefined): Extractor {
  return {
    claims: async (request) => findSentences(lookup, request),
    followUps: (request) => followUps({ lookup, models }, request),
    quotes: (request) => (isGiven(request.topic) ? chooseGivenQuotes : chooseQuotes)(lookup, models, request),
  };
}
