import type { Locator } from "../../../schemas/common/fields.js";
import type { Evidence, Origin, SourceRow } from "../../../schemas/evidence.js";
import { dayOf, numberOf } from "../../documents/metadata/version.js";
import { computationNote } from "../../engines/cells/computing/note.js";
import { rowsApart } from "../../engines/cells/tables/row-fields.js";
import { unique } from "../../platform/lists.js";
import type { Say } from "../../platform/templates/wording.js";
import { sampleSize, typicalOf } from "../../rules/claims/best-quotes.js";
import { isNamed } from "../../rules/evidence/origins.js";
import { placeWords } from "../../rules/evidence/places.js";
import { siteOf } from "../../rules/versions/domains.js";
import { hostOf } from "../../text/hosts.js";
import { escapeMarkdown, linkTarget } from "../../text/markdown.js";

/** A word of a cluster's reason, and what its outlets then have in common. */
const SHARED = [
  ["study", "study"],
  ["speaker", "speaker"],
  ["duplicate", "text"],
] as const;

/** The whole host name, since the registrable domain can be that of a parent company. */
const hostLabel = (url: string | null) => siteOf(url) && hostOf(url)?.replace(/^(?:www\d?|m|amp)\.(?=.+\.)/, "");

export const outletOf = (source: SourceRow) =>
  (source.publisher ?? hostLabel(source.url) ?? source.title ?? source.location) +
  (source.version ? ` (${numberOf(source.version)})` : "");

/** A version that does not date itself has the day of its upload. */
export const shownDate = ({ published_at, version }: SourceRow, say: Say) =>
  published_at ?? (version ? dayOf(version) : say("undated"));

/** Words quotes and their sources for a reader, and remembers which sources it has cited. */
export class QuoteView {
  private readonly sources: Map<string, SourceRow>;
  private readonly cited = new Set<SourceRow>();

  constructor(
    sources: readonly SourceRow[],
    private readonly say: Say,
  ) {
    this.sources = new Map(sources.map((source) => [source.source_id, source]));
  }

  source({ source_id }: { source_id: string }): SourceRow {
    const source = this.sources.get(source_id);
    if (!source) throw new Error(`The source ${source_id} is not listed.`);
    return source;
  }

  /** Puts a quote's source on the report's list. */
  cite(item: { source_id: string }): SourceRow {
    const source = this.source(item);
    this.cited.add(source);
    return source;
  }

  /** "outlet, date, page", linked to the stored copy. */
  credit(item: { source_id: string; locator?: Locator }): string {
    const source = this.cite(item);
    // A message's name has its sender and date.
    if (item.locator?.message) return `[${escapeMarkdown(item.locator.message)}](${source.path})`;
    return this.say("credit", {
      outlet: `[${escapeMarkdown(outletOf(source))}](${source.path})`,
      date: shownDate(source, this.say),
      ...placeWords(item.locator, escapeMarkdown),
    });
  }

  plain(item: { source_id: string; quote: string; locator?: Locator }): string {
    const key = /^["“「]/.test(item.quote) ? "quoted_speech" : "quote";
    return this.say(key, { quote: escapeMarkdown(rowsApart(item.quote)), credit: this.credit(item) });
  }

  /** A quote with how its result was worked out, if it is from a table. */
  worked(item: Pick<Evidence, "source_id" | "quote" | "locator" | "computation">): string {
    const notes = item.computation && computationNote(item.computation, this.say, escapeMarkdown);
    return `${this.plain(item)}${notes ? this.say("notes", { notes }) : ""}`;
  }

  /** "the Harwick study", or a speaker's name. */
  originName({ type, label }: Origin): string | undefined {
    if (!label) return undefined;
    if (type === "speaker") return escapeMarkdown(label);
    return this.say("study_name", { name: escapeMarkdown(label.replace(/^the | (?:study|trial)$/gi, "")) });
  }

  /** A quote with all that a reader needs to weigh it. `cluster` is the evidence that counts as one with it. */
  full(item: Evidence, cluster: readonly Evidence[] = [item]): string {
    const { say } = this;
    const notes = [
      item.referent &&
        say("note.referent", {
          phrase: escapeMarkdown(item.referent.phrase),
          means: escapeMarkdown(item.referent.means),
        }),
      item.origin?.label &&
        !item.quote.includes(item.origin.label) &&
        say(`note.${item.origin.type}`, { name: this.originName(item.origin) }),
      item.computation && computationNote(item.computation, say, escapeMarkdown),
      this.sampleNote(item),
      this.clusterNote(cluster),
      item.stance === "qualifies" && say("note.qualifies"),
      ...item.bias_flags.map((flag) => say(`bias.${flag}`)),
      !item.counted &&
        !item.replacement &&
        ["supports", "refutes", "qualifies"].includes(item.stance) &&
        say(`uncounted.${item.kind}`),
    ].filter(Boolean);
    const later = [
      item.retraction && say("retracted", { notice: this.plain(item.retraction) }),
      item.replacement && say("replaced_by", { notice: this.plain(item.replacement) }),
    ].map((remark) => (remark ? ` ${remark}` : ""));
    return `${this.plain(item)}${notes.length > 0 ? say("notes", { notes: notes.join(say("semicolon")) }) : ""}${later.join("")}`;
  }

  outlets(items: readonly Evidence[]): string[] {
    const sources = items.map((item) => this.source(item));
    return unique(sources.map((source) => source.publisher ?? siteOf(source.url) ?? outletOf(source)));
  }

  sampleNote(item: Evidence): string | undefined {
    const size = sampleSize(item);
    return size > 0 ? this.say("note.sample", { size: size.toLocaleString("en") }) : undefined;
  }

  /** "4 outlets, 1 study", where several outlets count as one. */
  clusterNote(cluster: readonly Evidence[]): string | undefined {
    const count = this.outlets(cluster).length;
    const reason = cluster[0]?.cluster_reason ?? "";
    const typical = typicalOf(cluster);
    const several = cluster.some((item) => isNamed(item.origin) && !typical.has(item));
    const shared = several ? "several" : (SHARED.find(([word]) => reason.includes(word))?.[1] ?? "publisher");
    return count > 1 ? this.say(`cluster.${shared}`, { count }) : undefined;
  }

  citedSources() {
    return [...this.cited]
      .toSorted((a, b) =>
        `${a.published_at ?? "9"}${a.source_id}` < `${b.published_at ?? "9"}${b.source_id}` ? -1 : 1,
      )
      .map((source) => {
        const [title, link] = [escapeMarkdown(source.title ?? source.location), linkTarget(source.url)];
        return {
          title: link ? `[${title}](${link})` : title,
          outlet: escapeMarkdown(outletOf(source)),
          date: shownDate(source, this.say),
          tier: source.tier,
          path: source.path,
        };
      });
  }
}
