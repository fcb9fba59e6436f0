import { toClaim } from "../../../lib/engines/judge/to-claim.js";
import { uniqueBy } from "../../../lib/platform/lists.js";
import { revive } from "../../../lib/results/series/carry-claims.js";
import type { Claim } from "../../../lib/rules/claims/claim.js";
import { counted } from "../../../lib/text/counted.js";
import type { QuestionKind } from "../../../schemas/common/vocabulary.js";
import type { PhaseHandler } from "../context.js";
import { writeClaims, writeScope } from "../plan-files.js";

/** In place of phases 1 and 2: the claims are the user's, so each is a headline claim with a gap of its own. */
export const givenClaims: PhaseHandler = {
  phase: "2",
  name: "Given claims",
  async run(context, before) {
    const { header, settings, artifacts } = context;
    const { goal, focus, verify } = header;
    const given = (verify?.claims ?? []).map(({ statement, ids }) => ({
      ...toClaim(statement, "high", [], true),
      inputIds: ids,
    }));
    const carried = (header.previous?.carried ?? []).map((one) => ({ ...revive(one), inputIds: [] }));
    const claims = uniqueBy([...given, ...carried], ({ id }) => id).map(
      (claim): Claim => ({ ...claim, asks: { kind: "yes_no", text: claim.statement, isStatement: true } }),
    );
    const gaps = claims.map(({ id, statement }, index) => ({
      ...{ gap_id: `gap-${index + 1}`, kind: "headline" as const, question: `Is it true? ${statement}` },
      ...{ theme: null, claim_ids: [id], queries: [[statement, settings.scope].filter(Boolean).join(" ")] },
    }));
    const kind: QuestionKind = claims.length === 1 ? "yes_no" : "open";
    await writeScope(context, {
      kind,
      assumptions: [
        verify?.document
          ? `The claims are the sentences of ${verify.document.name}, which is never its own evidence.`
          : "The claims are tested as they were given.",
      ],
      headline_claims: claims.filter(({ headline }) => headline).map(({ statement }) => statement),
    });
    await artifacts.writeLines("raw_claims.jsonl", []);
    await writeClaims(context, claims);
    const topic = { ...before.topic, goal, question: [goal, focus].filter(Boolean).join(" "), kind };
    const leftOut = verify?.document ? `, ${verify.document.left_out.length} lines or sentences left out` : "";
    return { findings: { ...before, topic, claims, gaps }, summary: `${counted(claims.length, "claim")}${leftOut}` };
  },
};
