import type { ReportQuote } from "../../../schemas/api/report.js";
import type { VerifiedClaim } from "../../../schemas/claims.js";
import type { Evidence, SourceRow } from "../../../schemas/evidence.js";
import { groupBy, rankBy, uniqueBy } from "../../platform/lists.js";
import { strength } from "../../rules/claims/best-quotes.js";
import { byClaim } from "../../rules/claims/by-claim.js";
import type { Quoted } from "../reports/html/references.js";

/** More than any quote's strength. */
const [COUNTED, ON_ITS_SIDE] = [20, 10];

const placeOf = ({ source_id, locator }: Quoted) => `${source_id} ${locator.char_start} ${locator.char_end}`;

/** The quotes that a report's citations open. Each is listed once, and is cited by its place in the list. */
export class QuoteIndex {
  readonly quotes: ReportQuote[] = [];
  private readonly places = new Map<Quoted, number>();
  private readonly evidenceOf: (claimId: string) => readonly Evidence[];
  private readonly bySource: Map<string, Quoted[]>;

  /** `others` are quotes that are evidence for no claim. */
  constructor(evidence: readonly Evidence[], others: readonly Quoted[]) {
    this.evidenceOf = byClaim(evidence);
    const notices = evidence.flatMap(({ retraction, replacement }) => retraction ?? replacement ?? []);
    this.bySource = groupBy<Quoted, string>([...evidence, ...notices, ...others], ({ source_id }) => source_id);
  }

  of(item: Quoted): number {
    const { source_id: sourceId, quote, locator, evidence_id: evidenceId, stance, counted } = item;
    const place =
      this.places.get(item) ??
      this.quotes.push({ sourceId, quote, locator, ...(evidenceId && { evidenceId, stance, counted }) }) - 1;
    this.places.set(item, place);
    return place;
  }

  /** Those that count come first, and of them those on the side that the claim leans to. */
  ofClaim({ claim_id, lean }: VerifiedClaim): number[] {
    const weight = (item: Evidence) =>
      COUNTED * Number(item.counted) + ON_ITS_SIDE * Number(item.stance === lean) + strength(item);
    return rankBy(this.evidenceOf(claim_id), weight).map((item) => this.of(item));
  }

  /** What a source says of these claims, or else all that is quoted of it, or else its beginning. */
  ofSource({ source_id }: SourceRow, claims: readonly VerifiedClaim[]): number[] {
    const all = this.bySource.get(source_id) ?? [{ source_id, quote: "", locator: { char_start: 0, char_end: 0 } }];
    const own = all.filter((item) => claims.some(({ claim_id }) => claim_id === item.claim_id));
    return uniqueBy(own.length > 0 ? own : all, placeOf)
      .toSorted((a, b) => a.locator.char_start - b.locator.char_start)
      .map((item) => this.of(item));
  }
}
