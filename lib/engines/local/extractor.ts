import type { RawClaim } from "../../claims/claim.js";
import { isCounted } from "../../evidence/scoring.js";
import { rankBy } from "../../lists.js";
import type { LocalModels } from "../../models/ports.js";
import { coverage, termsOf } from "../../text/terms.js";
import { chooseGivenQuotes } from "../../verify/given-quotes.js";
import { isGiven } from "../../verify/topic.js";
import type { Extractor, Topic } from "../engine.js";
import { subjectsOf } from "./claim-profile.js";
import { classify } from "./evidence-kind.js";
import { conceptsOf } from "./question.js";
import { chooseQuotes } from "./quote-choice.js";
import { readSentences } from "./reading.js";
import { relevances, similarities } from "./relevance.js";
import { toStatement } from "./statement.js";
import { studyOrigin } from "./study-origin.js";
import { resolveSubject, type Subject } from "./subject.js";
import type { SourceLookup, Surroundings } from "./surroundings.js";

const LEAST_RELEVANCE = 0.25;
/** Of one researcher's statements, only those nearest to the question go to the reranker. */
const MOST_RANKED = 120;

/** The sentence with the goal's subject named, or undefined when it is about something else. */
function onTopic(topic: Topic, subjects: readonly Subject[], surroundings: Surroundings): string | undefined {
  const about = subjects
    .map((subject) => resolveSubject(subject, surroundings))
    .find(({ mention }) => mention !== "none");
  if (about || !topic.open) return about?.text;
  // An open goal is also served by a sentence that names most of its other things.
  const concepts = conceptsOf(topic.goal);
  const terms = termsOf(surroundings.text);
  const share =
    concepts.length > 0
      ? concepts.filter((concept) => coverage(termsOf(concept), terms) > 0.5).length / concepts.length
      : 2 * coverage(subjects[0]?.terms ?? [], terms);
  return share > 0.5 ? surroundings.text : undefined;
}

/** Takes sentences from the sources rather than writing any. */
export function localExtractor(lookup: SourceLookup, models: LocalModels | undefined): Extractor {
  return {
    async claims({ topic, viewpoint, passages }) {
      const topicTerms = termsOf(topic.question);
      const subjects = subjectsOf(topic);
      const statements = readSentences(lookup, passages, subjects).flatMap(({ quote, surroundings }): RawClaim[] => {
        const resolved = onTopic(topic, subjects, surroundings);
        if (!resolved) return [];
        const text = toStatement(resolved, surroundings, studyOrigin(surroundings, topicTerms), topic.subject);
        if (!text || !onTopic(topic, subjects, { ...surroundings, text, before: [] })) return [];
        return isCounted({ stance: "supports", ...classify(surroundings, text, topicTerms) })
          ? [{ text, quote, viewpoint }]
          : [];
      });
      const near = await similarities(
        models,
        topic.question,
        statements.map(({ text }) => text),
      );
      const candidates = rankBy([...statements.entries()], ([index]) => near[index] ?? 0)
        .slice(0, MOST_RANKED)
        .map(([, claim]) => claim);
      const scores = await relevances(
        models,
        topic,
        candidates.map(({ text }) => text),
      );
      return candidates.filter((_, index) => (scores[index] ?? 0) >= LEAST_RELEVANCE);
    },
    quotes: (request) => (isGiven(request.topic) ? chooseGivenQuotes : chooseQuotes)(lookup, models, request),
  };
}
