import { furtherSearches } from "../../lib/engines/authority/replaced-text.js";
import { speaksOfScope } from "../../lib/engines/passages/other-scope.js";
import type { DrawnQuery, Engine } from "../../lib/engines/roles/engine.js";
import { type ClosedQuestion, readBest } from "../../lib/engines/roles/reader.js";
import { uniqueBy } from "../../lib/platform/lists.js";
import type { Claim } from "../../lib/rules/claims/claim.js";
import { type Excerpt, excerptKey } from "../../lib/rules/evidence/judgement.js";
import { isSpanOf } from "../../lib/rules/evidence/locator.js";
import type { ReadSource } from "../../lib/runs/decisions.js";
import { FailureDetector } from "../../lib/runs/failure-detector.js";
import type { Amount, ModelCall } from "../../lib/runs/spending.js";
import type { Phase } from "../../schemas/common/vocabulary.js";
import type { SearchRow } from "../../schemas/logs.js";
import type { ResearchRunContext } from "./context.js";
import type { Findings, Haul } from "./findings.js";
import { loggedSearch, recordLosses } from "./search.js";

/** One researcher, reader or sceptic. It searches, reads and judges under its own journal step, and keeps its own haul. */
export class Agent {
  readonly searches: Haul["searches"] = [];
  readonly passages: Haul["passages"] = [];
  readonly detector: FailureDetector;
  readonly engine: Engine;
  private readonly judgements: Haul["judgements"] = [];
  private readonly readings: Haul["readings"] = [];
  private readonly calls: () => ModelCall[];
  private readonly phase: Phase;
  private readonly step: string;

  constructor(
    private readonly context: ResearchRunContext,
    private readonly findings: Pick<Findings, "topic" | "judgements" | "readings">,
    { phase, step, share }: { phase: Phase; step: string; share: Amount },
    readonly lookup: ReadSource,
  ) {
    this.phase = phase;
    this.step = step;
    this.detector = new FailureDetector(phase);
    ({ engine: this.engine, calls: this.calls } = context.engine.forStep({
      step: this.step,
      detector: this.detector,
      share,
    }));
  }

  haul(): Haul {
    const { searches, passages, judgements, readings, detector } = this;
    return { searches, passages, judgements, readings, failures: detector.failures, calls: this.calls() };
  }

  /** Makes the searches side by side. One that is lost is logged, and the run goes on. The first `leading` matter most. */
  async search(queries: readonly (string | DrawnQuery)[], viewpoint: string, leading = 0): Promise<void> {
    const place = { step: this.step, phase: this.phase as SearchRow["phase"], viewpoint };
    const first = this.phase === "3.5" ? "counter" : "question";
    const endings = await Promise.allSettled(
      queries.map((query, index) => loggedSearch(this.context, place, query, index < leading ? first : "extra")),
    );
    for (const ending of endings) {
      if (ending.status === "rejected") throw ending.reason;
      this.searches.push(ending.value.row);
      this.passages.push(...ending.value.passages.filter(this.isInScope));
      recordLosses(ending.value, this.detector);
    }
  }

  /** Judges each claim's own quotes, and the best of the passages, each quote once in a run. */
  async read(claims: readonly Claim[], passages: readonly Excerpt[], limitOf = this.fullLimit): Promise<void> {
    const questions = uniqueBy(
      claims.flatMap((claim) => (claim.asks ? { question: claim.asks, claim } : [])),
      ({ question }) => question.text,
    );
    for (const { question, claim } of questions)
      await this.readFor(question, passages, question.isStatement && limitOf(claim));
    const cases = [];
    for (const claim of claims.filter(({ asks }) => !asks)) {
      const stated = { statement: claim.statement, headline: claim.headline, quotes: claim.quotes };
      const quotes = await this.unjudgedQuotes(claim, uniqueBy(passages, excerptKey), limitOf(claim));
      if (quotes.length > 0) cases.push({ id: claim.id, claim: stated, quotes });
    }
    if (cases.length === 0) return;
    const request = { topic: this.findings.topic, cases: cases.map(({ claim, quotes }) => ({ claim, quotes })) };
    const judged = await this.engine.judge.judgeAll(request);
    for (const [index, { id }] of cases.entries()) {
      const found = (judged[index] ?? []).filter(({ quote }) => this.isInSource(quote));
      this.judgements.push(...found.map((judgement) => ({ ...judgement, claimId: id })));
    }
  }

  /** Reads the best of the passages for a question, each window once in a run. `more` is room beyond what was read. */
  async readFor(question: ClosedQuestion, passages: readonly Excerpt[], more?: number): Promise<void> {
    if (passages.length === 0) return;
    const sceptical = this.phase === "3.5";
    const read = [...this.findings.readings, ...this.readings].filter((one) => one.question === question.text);
    const readings = await readBest(this.engine.reader, {
      question,
      passages: uniqueBy(passages, excerptKey),
      read: read.map(({ window }) => window),
      limit: more === undefined ? this.context.limits.windows : read.length + more,
      sceptical,
    });
    for (const reading of readings)
      if (this.isInSource(reading.quote)) this.readings.push({ ...reading, question: question.text });
  }

  /** Makes up to so many further searches of the user's own documents, and reads what they find. */
  async readFurther(question: ClosedQuestion, passages: readonly Excerpt[], searches: number): Promise<void> {
    const { readings, lookup } = this;
    const queries = furtherSearches(lookup, question.text, { passages, readings }).slice(0, searches);
    const known = this.passages.length;
    await this.search(queries, "follow-up");
    if (this.passages.length > known) await this.readFor(question, [...passages, ...this.passages]);
  }

  readonly fullLimit = ({ headline }: Claim): number =>
    this.context.limits[headline ? "quotes_per_headline" : "quotes_per_claim"];

  /** An engine proposes a quote; it stands only if it is in the stored text. */
  isInSource(quote: Excerpt): boolean {
    const found = this.context.shelf.has(quote.sourceId) && isSpanOf(this.lookup(quote.sourceId).text, quote);
    if (!found)
      this.detector.record("quote_not_found", `No source holds the quote at ${excerptKey(quote)}.`, "dropped it");
    return found;
  }

  /** A chat model that plans is told the scope, and one that reads can then judge what falls under it. */
  private readonly isInScope = ({ sourceId }: Excerpt): boolean => {
    const { settings, engine } = this.context;
    const isJudged = (["plan", "extract", "judge"] as const).every(engine.usesChat);
    return isJudged || !settings.scope || speaksOfScope(this.lookup(sourceId), settings.scope);
  };

  private async unjudgedQuotes(claim: Claim, passages: Excerpt[], limit: number): Promise<Excerpt[]> {
    const judged = [...this.findings.judgements, ...this.judgements]
      .filter(({ claimId }) => claimId === claim.id)
      .map(({ quote }) => quote);
    const done = new Set(judged.map(excerptKey));
    const request = {
      topic: this.findings.topic,
      claim: { statement: claim.statement, headline: claim.headline, quotes: claim.quotes },
      passages,
      judged: [...judged, ...claim.quotes],
      limit,
      sceptical: this.phase === "3.5",
    };
    const proposed = passages.length > 0 ? await this.engine.extractor.quotes(request) : [];
    return [...claim.quotes, ...proposed].filter((quote) => !done.has(excerptKey(quote)) && this.isInSource(quote));
  }
}
