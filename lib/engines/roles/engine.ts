import type { Contradiction, VerifiedClaim } from "../../../schemas/claims.js";
import type { Locator } from "../../../schemas/common/fields.js";
import type { Length, Viewpoint } from "../../../schemas/common/vocabulary.js";
import type { Origin } from "../../../schemas/evidence.js";
import type { Written } from "../../../schemas/written.js";
import type { Claim, RawClaim } from "../../rules/claims/claim.js";
import type { Excerpt, Judgement } from "../../rules/evidence/judgement.js";
import type { Question } from "../../text/question.js";
import type { Reader } from "./reader.js";

/** What a run is about, as every later step needs it. */
export interface Topic extends Question {
  goal: string;
  /** The goal and the focus together. */
  question: string;
  /** What a claim has to be about. */
  subject: string;
  /** One for each yes/no part, and then the hypotheses. */
  headlines: string[];
}

export interface Plan {
  topic: Topic;
  assumptions: string[];
  /** For each viewpoint, best first; a run takes as many as its depth allows. */
  queries: Record<Viewpoint, string[]>;
  /** For when the viewpoints find little. */
  extraQueries: string[];
}

export type StatedClaim = Pick<Claim, "statement" | "headline" | "quotes">;

export interface PlanRequest {
  goal: string;
  focus: string | null;
  scope: string | null;
  hypotheses: string[];
  /** The question of the run that this one follows up. */
  earlier?: string;
}

export interface Planner {
  plan(request: PlanRequest): Promise<Plan>;
  /** Sub-questions as search queries, for each group of statements. `theme` is part of stored runs' journal keys. */
  subQuestions(request: { topic: Topic; gaps: { statements: string[]; theme: null }[] }): Promise<string[][]>;
  /** For each claim: its negation, later reversals of what it rests on, then its limits. */
  counterQueries(request: {
    topic: Topic;
    claims: { statement: string; headline: boolean; origins: Origin[] }[];
  }): Promise<string[][]>;
}

/** A search, and the sources whose words it has. */
export interface DrawnQuery {
  query: string;
  drawn_from: string[];
}

export interface Extractor {
  claims(request: { topic: Topic; viewpoint: string; passages: Excerpt[] }): Promise<RawClaim[]>;
  /** Further searches for an open question, from what the first ones found. `limit` is the room for claims. */
  followUps(request: { topic: Topic; rawClaims: RawClaim[]; limit: number }): Promise<DrawnQuery[]>;
  /** The quotes most worth judging against a claim, other than those in `judged`. */
  quotes(request: {
    topic: Topic;
    claim: StatedClaim;
    passages: Excerpt[];
    judged: Excerpt[];
    limit: number;
    sceptical: boolean;
    /** No model helps to choose. */
    byWords?: true;
  }): Promise<Excerpt[]>;
}

export interface Normalised {
  /** Headline claims first, then by relevance. */
  claims: Claim[];
  /** For each raw claim, in order: the claim that it became, or why it was left out. */
  fates: ({ claimId: string } | { reason: string })[];
  contradictions: Contradiction[];
}

export interface Normaliser {
  normalise(request: { topic: Topic; rawClaims: RawClaim[]; limit: number }): Promise<Normalised>;
}

export interface Judge {
  judge(request: { topic: Topic | null; claim: StatedClaim; quotes: Excerpt[] }): Promise<Judgement[]>;
}

export interface BatchJudge {
  /** The judgements of each case, in order. */
  judgeAll(request: { topic: Topic; cases: { claim: StatedClaim; quotes: Excerpt[] }[] }): Promise<Judgement[][]>;
}

/** A claim as a writer sees it. */
export interface BriefClaim
  extends Pick<VerifiedClaim, "label" | "statement" | "headline" | "status" | "lean" | "conditions"> {
  superseded: boolean;
  /** It is an answer to a factual question. */
  isAnswer: boolean;
  /** Its quote counts on the side that a headline claim leans to. */
  backsAnswer: boolean;
  /** The numbers of independent sources. */
  tally: { for: number; against: number };
  /** Best first within each role. */
  quotes: {
    role: "for" | "against" | "condition" | "reversal" | "unproven";
    text: string;
    outlet: string;
    date: string | null;
    /** The study or speaker that it passes on. */
    origin: string | null;
    evidenceId: string;
    sourceId: string;
    locator: Pick<Locator, "char_start" | "char_end">;
  }[];
}

/** Which claims the first page gives as they stand, by label, or a chat model's report. */
export interface Brief {
  /** Claims that answer the goal. */
  answer: string[];
  findings: string[];
  written?: Written;
}

/** A heading that a model proposes, and the claims under it. Code has yet to check it. */
export interface ProposedSection {
  title: string;
  claims: string[];
}

export interface OutlineRequest {
  question: string;
  claims: Pick<BriefClaim, "label" | "statement">[];
  length: Length;
}

export interface BriefRequest {
  question: string;
  claims: BriefClaim[];
  /** The sub-questions that the user gave, each with its claims. One with no title is the whole question. */
  parts: { title: string | null; labels: string[] }[];
  /** Whether the question is what the user should do. */
  isDecision: boolean;
  length: Length;
  /** Where the claims were sorted by topic before they were judged. */
  topics?: ProposedSection[];
}

export interface Writer {
  /** Sorts claims by topic ahead of the report. Null if it will have no such sections. */
  outline?(request: OutlineRequest): Promise<ProposedSection[] | null>;
  brief(request: BriefRequest): Promise<Brief>;
}

/** Requests and results are plain JSON, so that the journal can record any engine's work. */
export interface Engine {
  planner: Planner;
  reader: Reader;
  extractor: Extractor;
  normaliser: Normaliser;
  judge: BatchJudge;
  writer: Writer;
}
