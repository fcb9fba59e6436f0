import type { Relevance } from "../../../schemas/common/vocabulary.js";
import { type Claim, claimId, type RawClaim } from "../../rules/claims/claim.js";
import { areOpposed, compareFigures, overlap } from "../../text/wording/comparison.js";
import { has } from "../../text/wording/cues.js";
import { addsNumber } from "./guards.js";

/** The share of each one's words that the other has. */
const ALIKE = { sameClaim: 0.9, sameMatter: 0.7, sameQuote: 0.5 };

/** A raw claim with its place in the run's list, and its quote's words. */
export type Member = RawClaim & { index: number; quoted: string };

/** Raw claims that are to become one claim. */
export interface Group {
  statement: string;
  relevance: Relevance;
  slots: Partial<Claim["slots"]>;
  members: Member[];
}

const likeness = (a: string, b: string) => Math.min(overlap(a, b), overlap(b, a));
const isAttributed = (text: string) => has("speech", text) || has("advocacy", text);
const differInNumber = (a: string, b: string) =>
  (addsNumber(a, b) && addsNumber(b, a)) || [compareFigures(a, b), compareFigures(b, a)].includes("other");

/** Not a negation, another number, a retraction of the other, or "X said P" beside "P". */
const mayMerge = (a: string, b: string) =>
  !areOpposed(a, b) &&
  !differInNumber(a, b) &&
  isAttributed(a) === isAttributed(b) &&
  has("retraction", a) === has("retraction", b);

export const contradict = (a: string, b: string) => likeness(a, b) >= ALIKE.sameMatter && areOpposed(a, b);

/** A proposed group, parted where its members may not merge. Its wording stands only for members that bear it out. */
export function checkGroup(proposed: Group): Group[] {
  const parts: Member[][] = [];
  for (const member of proposed.members) {
    const part = parts.find((own) => own.every(({ text }) => mayMerge(text, member.text)));
    if (part) part.push(member);
    else parts.push([member]);
  }
  const { statement, relevance, slots } = proposed;
  const worded = parts.find(
    (own) =>
      own.every(({ text }) => overlap(statement, text) > 0 && mayMerge(statement, text)) &&
      !addsNumber(statement, own.map(({ quoted }) => quoted).join(" ")),
  );
  return parts.map((members) =>
    members === worded
      ? { ...proposed, members }
      : {
          statement: members[0]?.text ?? statement,
          relevance,
          slots: slots.theme ? { theme: slots.theme } : {},
          members,
        },
  );
}

const wordingsOf = ({ statement, members }: Group) => [statement, ...members.map(({ text }) => text)];

/** Whether code alone may take two raw claims for one. Those from one quote need fewer words in common. */
export const sayTheSame = (a: Member, b: Member) =>
  likeness(a.text, b.text) >= ALIKE[a.quoted === b.quoted ? "sameQuote" : "sameMatter"] && mayMerge(a.text, b.text);

/** Joins groups in nearly the same words, which batches that did not see each other can give. */
export function joinRepeats(groups: readonly Group[]): Group[] {
  const kept: Group[] = [];
  for (const group of groups) {
    const same = kept.find(
      (other) =>
        claimId(other.statement) === claimId(group.statement) ||
        (likeness(other.statement, group.statement) >= ALIKE.sameClaim &&
          wordingsOf(other).every((a) => wordingsOf(group).every((b) => mayMerge(a, b)))),
    );
    if (same) same.members.push(...group.members);
    else kept.push({ ...group, members: [...group.members] });
  }
  return kept;
}
