import type { AuditPack } from "../../../schemas/audit-pack.js";
import type { Sentence, Written } from "../../../schemas/written.js";
import { claimItself } from "../../engines/local/writer.js";
import { byClaim } from "../../rules/claims/by-claim.js";
import type { RunRecord } from "../reports/run-record.js";

type Rows = Pick<RunRecord, "claims" | "evidence">;

/** All that a claim's sentences were checked against, by its label. */
function standings({ claims, evidence }: Rows): Map<string, string> {
  const evidenceOf = byClaim(evidence);
  return new Map(
    claims.map(({ claim_id, label, status, lean, conditions }) => {
      const quotes = evidenceOf(claim_id).map(({ evidence_id, stance, counted, cluster_id }) => [
        evidence_id,
        stance,
        counted,
        cluster_id,
      ]);
      return [label, JSON.stringify([status, lean, conditions, quotes])];
    }),
  );
}

/** A chat model's report after corrections. A sentence on a claim that they changed gives way to its claims. */
export function carryWritten({ written, verified_claims, evidence }: AuditPack, reviewed: Rows): Written | undefined {
  if (!written) return undefined;
  const [before, after] = [standings({ claims: verified_claims, evidence }), standings(reviewed)];
  const stands = ({ labels }: Sentence) => labels.every((label) => before.get(label) === after.get(label));
  const carried = (sentences: readonly Sentence[]) => {
    const told = new Set(sentences.filter(stands).flatMap(({ labels }) => labels));
    return sentences.flatMap((sentence) =>
      stands(sentence)
        ? sentence
        : sentence.labels.flatMap((label) => (!told.has(label) && told.add(label) ? claimItself(label) : [])),
    );
  };
  return {
    ...written,
    summary: carried(written.summary),
    sections: written.sections.map(({ title, paragraphs }) => ({ title, paragraphs: paragraphs.map(carried) })),
    // A claim that has changed may no longer speak for the option that it stood under.
    options:
      written.options?.map(({ name, ...sides }) => ({
        name,
        for: sides.for.filter(stands),
        against: sides.against.filter(stands),
      })) ?? null,
  };
}
