import type { LocalModels } from "../../models/catalogue/ports.js";
import type { Judgement } from "../../rules/evidence/judgement.js";
import { withFieldsDenied } from "../../text/form-fields.js";
import { detectLanguage } from "../../text/language.js";
import { isNegated } from "../../text/wording/comparison.js";
import { has } from "../../text/wording/cues.js";
import { withAmendments } from "../authority/with-amendments.js";
import { profileClaim } from "../judge/claim-profile.js";
import { localJudge, modelId } from "../judge/judge.js";
import { settingOf, speaksOfRival } from "../passages/other-scope.js";
import { isConclusion } from "../passages/papers.js";
import { resolveSubject, spellOut } from "../passages/subject.js";
import { type SourceLookup, sentencesIn, surroundingsOf, textOf } from "../passages/surroundings.js";
import { chooseWindows } from "../reading/choose-windows.js";
import { withCloseReading } from "../reading/close/close-reader.js";
import { claimOf, plainReader } from "../reading/plain/plain-reader.js";
import { readFact } from "../reading/read-fact.js";
import { readTogether } from "../reading/read-together.js";
import { readConclusion, readYesNo } from "../reading/read-yes-no.js";
import { noAnswer, type Proposal, toReading } from "../reading/to-reading.js";
import { withWholeAnswer } from "../reading/whole-answer.js";
import type { ClosedQuestion, RankedWindow, Reader } from "../roles/reader.js";
import { readStatement } from "../statements/read-statement.js";

/** A question-answering model knows only yes and no. The judge also knows a condition, a doubt and a reversal. */
function withJudgement(proposal: Proposal, { stance, certainty, reason }: Judgement, text: string): Proposal {
  const isNo = proposal.standing === "checked" && proposal.stance === "refutes";
  // "No study has found that it works" is a weak no, where "it is not known whether it works" is none.
  if (stance === "unproven" && isNo && isNegated(text) && !has("hedge", text))
    return { ...proposal, standing: "plausible" };
  const limitsAYes = stance === "qualifies" && proposal.stance === "supports";
  const prevails = stance === "unproven" || limitsAYes || (stance === "supersedes" && !isNo);
  return prevails ? { stance, certainty, reason, answer: null, standing: "checked" } : proposal;
}

/** Reads with the question-answering model, and has the entailer check each answer. */
export function localReader(lookup: SourceLookup, models: LocalModels | undefined): Reader {
  const plain = plainReader(lookup, models);
  const reader = models?.reader;
  if (!models || !reader) return withAmendments(plain, lookup, models?.embedder);
  const both = { reader, entailer: models.entailer };
  const judge = localJudge(lookup, models);
  const judgedBy = `local: ${modelId(models, "reader")}, ${modelId(models, "entailer")} and checks`;
  const knows = (question: string) => models.family === "multilingual" || detectLanguage(question) === "en";

  async function yesOrNo({ text: question, isStatement }: ClosedQuestion, window: RankedWindow): Promise<Proposal> {
    const around = surroundingsOf(lookup, window);
    if (!isStatement && isConclusion(lookup, window)) return readConclusion(both, question, around.text, window);
    const claim = claimOf(question);
    const { subject } = profileClaim(lookup, null, claim);
    const [last = window, first] = sentencesIn(lookup, [window]).toReversed();
    const closing = surroundingsOf(lookup, last);
    const { text: resolved, mention, referent } = resolveSubject(subject, closing);
    if (!isStatement && mention === "none" && subject.names.length > 0 && speaksOfRival(question, closing))
      return noAnswer("it is about something else");
    const text = referent && first ? `${first.text} ${resolved}` : referent ? resolved : around.text;
    const named = subject.names.length > 0 ? spellOut(subject, text) : text;
    const shown = withFieldsDenied(question, named);
    const proposal = isStatement
      ? await readStatement(both, question, shown, window, around)
      : await readYesNo(both, question, settingOf(question, around) + shown, window);
    const isSpecial = (["qualifier", "unproven", "reversal", "retraction"] as const).some((cue) => has(cue, text));
    const [judged] = isSpecial ? await judge.judge({ topic: null, claim, quotes: [window] }) : [];
    return { ...(judged ? withJudgement(proposal, judged, text) : proposal), referent };
  }

  async function fact({ text: question }: ClosedQuestion, window: RankedWindow): Promise<Proposal> {
    const around = surroundingsOf(lookup, window);
    const proposal = await readFact(both, question, [settingOf(question, around), around.text], window);
    return withWholeAnswer(lookup, question, window, proposal);
  }

  const published: Reader = {
    windows(request) {
      if (request.passages.length > 0) models.expect?.("reader");
      return chooseWindows(lookup, models, request);
    },
    async read({ question, windows }) {
      const propose = question.kind === "fact" ? fact : yesOrNo;
      const readings = await Promise.all(
        windows.map(async (window) => toReading(lookup, question, window, await propose(question, window), judgedBy)),
      );
      return question.kind === "fact"
        ? readTogether(reader, question.text, readings, ({ quote }) => textOf(lookup, quote))
        : readings;
    },
  };
  const { closeReader } = models;
  const full = closeReader ? withCloseReading(published, lookup, { ...models, closeReader }) : published;
  const readerFor = ({ text }: ClosedQuestion) => (knows(text) ? full : plain);
  const byLanguage: Reader = {
    windows: (request) => readerFor(request.question).windows(request),
    read: (request) => readerFor(request.question).read(request),
  };
  return withAmendments(byLanguage, lookup, models.embedder);
}
