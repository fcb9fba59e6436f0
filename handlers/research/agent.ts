import { furtherSearches } from "../../lib/engines/authority/replaced-text.js";
import { speaksOfScope } from "../../lib/engines/passages/other-scope.js";
import type { DrawnQuery, Engine } from "../../lib/engines/roles/engine.js";
import type { ClosedQuestion, RankedWindow } from "../../lib/engines/roles/reader.js";
import { groupBy, uniqueBy } from "../../lib/platform/lists.js";
import type { Claim } from "../../lib/rules/claims/claim.js";
import { type Excerpt, excerptKey } from "../../lib/rules/evidence/judgement.js";
import { isSpanOf } from "../../lib/rules/evidence/locator.js";
import type { ReadSource } from "../../lib/runs/decisions.js";
import { FailureDetector } from "../../lib/runs/failure-detector.js";
import type { Amount, ModelCall } from "../../lib/runs/spending.js";
import type { Phase } from "../../schemas/common/vocabulary.js";
import type { SearchRow } from "../../schemas/logs.js";
import type { Choice, Pairing } from "./choice.js";
import type { ResearchRunContext } from "./context.js";
import type { Haul, Known } from "./findings.js";
import { loggedSearch, ranksSentencesItself, recordLosses } from "./search.js";

const READ_FIRST = 4;

type OnReadings = (readings: Haul["readings"]) => Promise<void>;

const stated = ({ statement, headline, quotes }: Claim) => ({ statement, headline, quotes });

/** One researcher, reader or sceptic. It searches, reads and judges under its own journal step, and keeps its own haul. */
export class Agent {
  readonly searches: Haul["searches"] = [];
  readonly passages: Haul["passages"] = [];
  readonly detector: FailureDetector;
  readonly engine: Engine;
  private readonly judgements: Haul["judgements"] = [];
  private readonly requoted: Haul["requoted"] = [];
  private readonly readings: Haul["readings"] = [];
  private readonly calls: () => ModelCall[];
  private readonly phase: Phase;
  private readonly step: string;

  constructor(
    private readonly context: ResearchRunContext,
    private readonly findings: Known,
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
    const { searches, passages, judgements, requoted, readings, detector } = this;
    return { searches, passages, judgements, requoted, readings, failures: detector.failures, calls: this.calls() };
  }

  /** Makes the searches side by side. One that is lost is logged, and the run goes on. The first `leading` matter most. */
  async search(queries: readonly (string | DrawnQuery)[], viewpoint: string, leading = 0): Promise<void> {
    const place = { step: this.step, phase: this.phase as SearchRow["phase"], viewpoint };
    const first = this.phase === "3.5" ? "counter" : "question";
    const anyOrder = ranksSentencesItself(this.context, this.findings.topic);
    const endings = await Promise.allSettled(
      queries.map((query, index) =>
        loggedSearch(this.context, place, query, { priority: index < leading ? first : "extra", anyOrder }),
      ),
    );
    for (const ending of endings) {
      if (ending.status === "rejected") throw ending.reason;
      this.searches.push(ending.value.row);
      this.passages.push(...ending.value.passages.filter(this.isInScope));
      recordLosses(ending.value, this.detector);
    }
  }

  /** Picks out each claim's own quotes and the best of the passages, but for what the run has judged. It calls no chat model. */
  async choose(claims: readonly Claim[], passages: readonly Excerpt[], limitOf = this.fullLimit): Promise<Choice> {
    const choice: Choice = { quotes: [], windows: [] };
    for (const claim of uniqueBy(claims, ({ id, asks }) => asks?.text ?? id)) {
      const { id: claimId, asks } = claim;
      if (asks) {
        const windows = await this.unreadWindows(asks, passages, asks.isStatement && limitOf(claim));
        choice.windows.push(...windows.map((quote) => ({ claimId, quote })));
      } else {
        const quotes = await this.unjudgedQuotes(claim, uniqueBy(passages, excerptKey), limitOf(claim));
        choice.quotes.push(...quotes.map((quote) => ({ claimId, quote })));
      }
    }
    return choice;
  }

  /** Judges what was chosen for some of these claims. */
  async judge(claims: readonly Claim[], { quotes, windows }: Choice): Promise<void> {
    const byClaim = <Quote extends Excerpt>(pairings: Pairing<Quote>[]) =>
      [...groupBy(pairings, ({ claimId }) => claimId)].flatMap(([id, own]) => {
        const claim = claims.find((one) => one.id === id);
        return claim ? { claim, quotes: own.map(({ quote }) => quote) } : [];
      });
    for (const { claim, quotes } of byClaim(windows)) if (claim.asks) await this.readWindows(claim.asks, quotes);
    const cases = byClaim(quotes);
    if (cases.length === 0) return;
    const judged = await this.engine.judge.judgeAll({
      topic: this.findings.topic,
      cases: cases.map(({ claim, quotes }) => ({ claim: stated(claim), quotes })),
    });
    for (const [index, { claim, quotes }] of cases.entries()) {
      const found = (judged[index] ?? []).filter(({ quote }) => this.isInSource(quote));
      const kept = new Set(found.map(({ quote }) => excerptKey(quote)));
      const claimId = claim.id;
      this.judgements.push(...found.map((judgement) => ({ ...judgement, claimId })));
      this.requoted.push(
        ...quotes.filter((quote) => !kept.has(excerptKey(quote))).map((quote) => ({ claimId, quote })),
      );
    }
  }

  /** For an agent that has its claims to itself. Those that share claims go through `runErrands`. */
  async read(claims: readonly Claim[], passages: readonly Excerpt[], limitOf = this.fullLimit): Promise<void> {
    await this.judge(claims, await this.choose(claims, passages, limitOf));
  }

  /**
   * Reads the best of the passages for a question, each window once in a run. `onFirst` is shown what the very best say
   * by themselves, while all are read together. A local model remembers its results, so no window is read twice.
   */
  async readFor(question: ClosedQuestion, passages: readonly Excerpt[], onFirst?: OnReadings): Promise<void> {
    const windows = await this.unreadWindows(question, passages);
    if (!onFirst || windows.length === 0) return this.readWindows(question, windows);
    const first = await this.engine.reader.read({ question, windows: windows.slice(0, READ_FIRST) });
    const readings = first.map((reading) => ({ ...reading, question: question.text }));
    await Promise.all([this.readWindows(question, windows), onFirst(readings)]);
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

  /** `more` is room beyond what was read. */
  private async unreadWindows(question: ClosedQuestion, passages: readonly Excerpt[], more?: number) {
    if (passages.length === 0) return [];
    const read = [...this.findings.readings, ...this.readings].filter((one) => one.question === question.text);
    return this.engine.reader.windows({
      question,
      passages: uniqueBy(passages, excerptKey),
      read: read.map(({ window }) => window),
      limit: more === undefined ? this.context.limits.windows : read.length + more,
      sceptical: this.phase === "3.5",
    });
  }

  private async readWindows(question: ClosedQuestion, windows: RankedWindow[]): Promise<void> {
    const readings = windows.length > 0 ? await this.engine.reader.read({ question, windows }) : [];
    for (const reading of readings)
      if (this.isInSource(reading.quote)) this.readings.push({ ...reading, question: question.text });
  }

  private async unjudgedQuotes(claim: Claim, passages: Excerpt[], limit: number): Promise<Excerpt[]> {
    const quotesIn = (pairings: Pairing[]) =>
      pairings.flatMap(({ claimId, quote }) => (claimId === claim.id ? quote : []));
    const judged = quotesIn([...this.findings.judgements, ...this.judgements]);
    const done = new Set([...judged, ...quotesIn([...this.findings.requoted, ...this.requoted])].map(excerptKey));
    const request = {
      topic: this.findings.topic,
      claim: stated(claim),
      passages,
      judged: [...judged, ...claim.quotes],
      limit,
      sceptical: this.phase === "3.5",
      // A quick run embeds only while it waits for searches, and these passages were found for the claim.
      ...(this.context.engine.isQuick && this.searches.length > 0 && { byWords: true as const }),
    };
    const proposed = passages.length > 0 ? await this.engine.extractor.quotes(request) : [];
    return uniqueBy([...claim.quotes, ...proposed], excerptKey).filter(
      (quote) => !done.has(excerptKey(quote)) && this.isInSource(quote),
    );
  }
}
