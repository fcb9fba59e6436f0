import type { SourceRow } from "../../schemas/evidence.js";
import type { Settings } from "../../schemas/settings.js";
import { assignTier, DEFAULT_TIER_RULES, type GradedDocument } from "../documents/metadata/tiers.js";
import { sha256 } from "../platform/hash.js";
import { inCodePoints, placesInCodePoints } from "../rules/evidence/locator.js";
import { sourcePath } from "./artifact-writer.js";

export type ListedSource = Omit<SourceRow, "retrieved_at">;
export type ShelvedSource = ListedSource & { text: string };

/** A whole note on one line can pass for a heading. */
const LONGEST_NAME = 80;

/** From the user's files or library, and not from the web. */
export const isPrivate = ({ location }: { location: string }) => !/^https?:\/\//i.test(location);

/** A title, where it can be given without the document. That of a page or of a record always can. */
export const titleAsName = ({
  title,
  url,
  id,
  doc_id,
}: Pick<ListedSource, "title" | "url" | "doc_id"> & { id?: string | null }) =>
  (url ?? id ?? doc_id) || (title?.length ?? 0) <= LONGEST_NAME ? title : null;

/** What is said of a source whose text is not stored. */
export function unstored<Row extends ListedSource>({
  page_starts: _pages,
  places: _places,
  authors: _authors,
  ...row
}: Row) {
  return { ...row, title: titleAsName(row), path: null };
}

/** The documents that a run's searches have returned, by source id. */
export class SourceShelf {
  readonly tierRules: Settings["tier_rules"];
  holdsPrivate = false;
  private readonly sources = new Map<string, ListedSource & { text?: string }>();

  constructor(
    private readonly settings: Pick<Settings, "tier" | "tier_rules">,
    defaultRules = DEFAULT_TIER_RULES,
  ) {
    this.tierRules = [...settings.tier_rules, ...defaultRules];
  }

  /** Returns the source id, which depends on the document alone and not on when it was found. */
  add(document: GradedDocument): string {
    const { url, id, title, publisher, doi, publishedAt } = document;
    const source_id = `src-${sha256(JSON.stringify([document.sha256, url, id, title, publisher, doi, publishedAt, document.tier, document.biasFlags])).slice(0, 12)}`;
    // Identical copies are one source, under the same location whichever arrives first.
    const known = this.sources.get(source_id);
    if (known && known.location <= document.location) return source_id;
    this.holdsPrivate ||= isPrivate(document);
    const { tier, reason } = assignTier(document, this.tierRules, this.settings.tier);
    this.sources.set(source_id, {
      source_id,
      ...(id && { doc_id: id }),
      url,
      title,
      ...(document.author && { authors: document.author.split(/\s*;\s*/).filter(Boolean) }),
      publisher,
      doi,
      location: document.location,
      ...(document.version && { version: document.version }),
      published_at: publishedAt,
      date_origin: document.dateOrigin,
      tier,
      tier_reason: reason,
      ...(document.retracted && { retracted: true }),
      bias_flags: document.biasFlags,
      sha256: document.sha256,
      path: sourcePath(document.sha256),
      ...(document.pageStarts && { page_starts: inCodePoints(document.text, document.pageStarts) }),
      ...(document.places && { places: placesInCodePoints(document.text, document.places) }),
      text: document.text,
    });
    return source_id;
  }

  /** Takes the sources from a sealed journal, which has the texts of only some. */
  restore(sources: readonly (ListedSource & { text?: string })[]): void {
    for (const source of sources) this.sources.set(source.source_id, source);
  }

  readonly has = (sourceId: string): boolean => this.sources.has(sourceId);

  readonly rows = (): ListedSource[] => [...this.sources.keys()].sort().map(this.row);

  readonly row = (sourceId: string): ListedSource => {
    const { text: _text, ...row } = this.find(sourceId);
    return row;
  };

  readonly get = (sourceId: string): ShelvedSource => {
    const source = this.find(sourceId);
    if (source.text === undefined) throw new Error(`The folder does not hold the text of ${sourceId}.`);
    return source as ShelvedSource;
  };

  private find(sourceId: string) {
    const source = this.sources.get(sourceId);
    if (!source) throw new Error(`No search returned the source ${sourceId}.`);
    return source;
  }
}
