import type { VerifiedClaim } from "../../../schemas/claims.js";
import type { ChangedClaim, ChangedSource, Quoted } from "../../../schemas/comparison.js";
import type { SearchRow } from "../../../schemas/logs.js";
import type { ComparedRun } from "../../runs/compared-run.js";
import type { PreviousRun } from "../../runs/previous-run.js";
import { citationsIn } from "../../text/markdown.js";
import { indexRun, type RunIndex } from "../audit/run-index.js";
import { quotesOf } from "../comparison/diff-evidence.js";
import { diffRuns, haveOneVerdict } from "../comparison/diff-runs.js";
import { answerKey } from "../reports/answer-view.js";
import { searchedTest } from "./choose-carried.js";
import { compareCorpora, filtersOfRun, newSourceTest } from "./new-sources.js";

/** Why a verdict moved. Only the first two are news. */
type Cause = "evidence" | "withdrawn" | "window" | "unsearched" | "not_found" | "reweighed";

export interface Move extends ChangedClaim {
  cause: Cause;
  /** From new sources. */
  fresh: Quoted[];
  /** How many of its earlier quotes are now older than the window. */
  expired: number;
}

export const isNews = ({ cause }: Move) => cause === "evidence" || cause === "withdrawn";

const sayTheSame = (old: VerifiedClaim, now: VerifiedClaim) =>
  haveOneVerdict(old, now) && (!now.headline || answerKey(old) === answerKey(now));

const hadModels = ({ pack }: RunIndex) => pack.engine.models.length > 0;

/** The headline claims, or for an open goal those that the answer cites. */
function answeringClaims({ claims, pack }: RunIndex): string[] {
  const cited = citationsIn(pack.summary.answer).map(({ label }) => label);
  const headlines = claims.filter(({ headline }) => headline);
  return (headlines.length > 0 ? headlines : claims.filter(({ label }) => cited.includes(label))).map(
    ({ claim_id }) => claim_id,
  );
}

/** The diff from the previous run, sorted into what a change in the sources brought and what it did not. */
export function findChanges(previous: PreviousRun, run: ComparedRun, searches: readonly SearchRow[]) {
  const [earlier, later] = [indexRun(previous.run), indexRun(run)];
  const diff = diffRuns(previous.run, run, { isUnchanged: sayTheSame });
  // With and without models, searches find other passages, so what came or went may have lain there all along.
  const readAlike = hadModels(earlier) === hadModels(later);
  const isUnseen = newSourceTest(previous, later.pack);
  const isNew = (source: Quoted | ChangedSource) =>
    isUnseen(source) && (readAlike || (source.published_at ?? "") >= earlier.pack.as_of);
  const { since } = filtersOfRun(later.pack);
  const isExpired = ({ published_at }: Quoted | ChangedSource) => !!since && !!published_at && published_at < since;
  const documentsDiffer = readAlike && compareCorpora(earlier.pack, later.pack) === "other";
  const isWithdrawn = (source: Quoted | ChangedSource) =>
    documentsDiffer && !isExpired(source) && !later.textHashes.has(source.sha256);
  const wasSearched = searchedTest(searches);
  const unsearched = previous.carried.filter(({ claim }) => !wasSearched(claim.claim_id, claim.statement));

  const explain = (claim: ChangedClaim): Move => {
    const { claim_id, gained, regraded, lost, lean, to } = claim;
    const fresh = [...gained, ...regraded].filter(isNew);
    const expired = lost.filter(isExpired).length;
    // Fewer voices that all say what was said before are the window's doing, though some of them are new.
    const onlyThinner =
      expired > 0 &&
      lean.from === lean.to &&
      ["VERIFIED", "REFUTED"].includes(claim.from) &&
      to !== "CONTESTED" &&
      fresh.every(({ stance }) => stance === lean.from);
    const causes: [Cause, boolean][] = [
      ["evidence", fresh.length > 0 && !onlyThinner],
      ["withdrawn", lost.some(isWithdrawn)],
      ["window", expired > 0],
      ["unsearched", lost.length > 0 && unsearched.some((one) => one.claim.claim_id === claim_id)],
      ["not_found", lost.length > 0 && gained.length === 0],
    ];
    return { ...claim, fresh, expired, cause: causes.find(([, holds]) => holds)?.[0] ?? "reweighed" };
  };
  const moves = [...diff.changed, ...diff.leaning].map(explain);
  const addedIds = new Set(diff.added.map(({ claim_id }) => claim_id));
  const added = later.claims
    .filter(({ claim_id }) => addedIds.has(claim_id))
    .map((claim) => ({ ...claim, fresh: quotesOf(later, claim).filter(isNew) }));
  const brought = added.filter(({ fresh }) => fresh.length > 0);

  const [answered, answering] = [answeringClaims(earlier), answeringClaims(later)];
  const inAnswers = new Set([...answered, ...answering]);
  const answers = ({ claim_id }: { claim_id: string }) => inAnswers.has(claim_id);
  const news = [...moves.filter(isNews), ...brought];
  const quiet = moves.filter((move) => answers(move) && !isNews(move));
  const standings = [
    ["changed", news.some(answers)],
    ["window", quiet.some(({ cause }) => cause === "window")],
    ["moved", quiet.length > 0 || answered.toSorted().join() !== answering.toSorted().join()],
  ] as const;
  const gone = new Set(
    [...diff.removed, ...diff.set_aside.filter(({ only_in }) => only_in === "earlier")].map(({ claim_id }) => claim_id),
  );
  return {
    changed: news.length > 0,
    answer: standings.find(([, holds]) => holds)?.[0] ?? ("same" as const),
    diff,
    since,
    moves,
    brought,
    sources: {
      added: diff.sources.added.filter(isNew),
      edited: diff.sources.edited.filter(isNew),
      removed: diff.sources.removed.filter(isWithdrawn),
    },
    shifted: diff.shifted.filter(
      ({ gained, regraded, lost }) => [...gained, ...regraded].some(isNew) || lost.some(isWithdrawn),
    ),
    /** Claims that only this run has, and that are no news. */
    others: [
      ...added.filter(({ fresh }) => fresh.length === 0),
      ...diff.set_aside.filter(({ only_in }) => only_in === "later"),
    ],
    dropped: previous.dropped.filter(({ claim_id }) => gone.has(claim_id)),
    unsearched: unsearched.length,
  };
}

export type Changes = ReturnType<typeof findChanges>;
