import type { Document } from "../../documents/metadata/document.js";
import type { Span } from "../../text/sentences.js";

export interface SearchFilters {
  /** YYYY-MM-DD, both inclusive. An undated document passes. */
  since: string | null;
  until: string | null;
  includeDomains: string[];
  excludeDomains: string[];
}

/** Which searches get the few requests that a slow service allows: a question waits for one, and the others do not. */
export type Priority = "question" | "counter" | "extra";

export interface SearchRequest {
  query: string;
  /** The most passages to return. */
  limit: number;
  filters: SearchFilters;
  /** The last try of a search that kept failing: a source does not retry it. */
  once?: boolean;
  /** The caller reads all the passages and ranks them itself, so their order is not worth a model's time. */
  anyOrder?: boolean;
  /** That of a question, unless given. */
  priority?: Priority;
}

/** Whole sentences of one document. */
export interface Passage extends Span {
  document: Document;
  /** Set by a library: the ids that `library show` and `library search` use. */
  stored?: { documentId: string; chunkId: string };
}

export type FilterReason =
  "own_document" | "own_output" | "before_since" | "after_until" | "domain_excluded" | "domain_not_included";

/** A source that did not answer while others did, or with `url` a page that could not be read. */
export interface Loss {
  source: string;
  code: string;
  message: string;
  url?: string;
  /** The source never got the search, which was answered from what it had sent before. */
  unsent?: boolean;
  /** The user did not name the source, and the run may go on without it. */
  optional?: boolean;
}

/** The code of a loss that is no failure: the source's limits left no request for the search. */
export const NO_TURN = "no-turn";

export interface SearchResult {
  losses?: Loss[];
  /** Best first. */
  passages: Passage[];
  /** Documents that matched well enough to be returned, and that a filter left out. */
  passedOver: { title: string; url: string | null; publishedAt: string | null; reason: FilterReason }[];
}

/** A denied key is thrown as `search-credentials`. A source that has retried by itself throws `service-down`. */
export interface Source {
  /** For logs: free of absolute paths. */
  readonly name: string;
  search(request: SearchRequest): Promise<SearchResult>;
  /** Every document, in a stable order. A search service has no such list. */
  list?(): Promise<Document[]>;
}
