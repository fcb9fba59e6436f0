import type { ChangedClaim, Comparison, LoneClaim } from "../../../schemas/comparison.js";
import { rankBy } from "../../platform/lists.js";
import type { Say } from "../../platform/templates/wording.js";
import { escapeMarkdown } from "../../text/markdown.js";
import { answerBlock, changeLines, page } from "./change-lines.js";

/** The answer of a verification goes on, after a blank line, to list its claims. */
const answerOf = ({ answer }: Comparison["earlier"]) => answerBlock(answer.split("\n\n")[0] ?? "");

/** Two runs of one date are told apart by when they were made. */
function order({ earlier, later, swapped }: Comparison, say: Say): string {
  const [before, now] = [earlier, later].map(({ task_id, as_of, created_at }) => {
    const made = earlier.as_of === later.as_of && `${created_at.slice(0, 16).replace("T", " ")} UTC`;
    return say("diff.run", { id: escapeMarkdown(task_id), date: as_of, made });
  });
  return say("diff.order", { before, now, swapped });
}

/** They add up to each run's own count. */
function counts({ earlier, later, changed, leaning, added, removed, set_aside, unchanged }: Comparison, say: Say) {
  return say("diff.counts", {
    ...{ before: earlier.claims, now: later.claims, same: unchanged + leaning.length },
    ...{ changed: changed.length, added: added.length, removed: removed.length, aside: set_aside.length },
  });
}

/** A comparison as Markdown: the answer before and after, then the sources, the statuses and the evidence. */
export function renderDiff(diff: Comparison, say: Say): string {
  const { section, verdict, named, quoted, evidence, shifted, sources } = changeLines(say);
  const valueText = (value: unknown) =>
    value === null || (Array.isArray(value) && value.length === 0)
      ? say("changes.none")
      : escapeMarkdown(JSON.stringify(value));
  const worded = ({ earlier_statement }: { earlier_statement: string | null }) =>
    earlier_statement ? [`  - ${say("diff.worded", { statement: escapeMarkdown(earlier_statement) })}`] : [];
  const changed = (claim: ChangedClaim) => [
    named(claim),
    `  - ${verdict(claim.from, claim.lean.from)} → **${verdict(claim.to, claim.lean.to)}**`,
    ...claim.causes.map((cause) => `  - ${say(`diff.cause.${cause}`)}`),
    ...evidence(claim),
  ];
  const lone = (claim: LoneClaim) => [
    named(claim),
    `  - ${verdict(claim.status, claim.lean)}`,
    ...rankBy(claim.evidence, ({ stance }) => Number(stance === claim.lean))
      .slice(0, 1)
      .map((one) => quoted(say(`changes.stance.${one.stance}`), one)),
  ];
  const corrections = diff.corrections.map(({ only_in, name, field, quote, source_id, from, to, reason }) => {
    const texts = { id: diff[only_in].task_id, name, what: quote ?? source_id, field, from, to, reason };
    const escaped = Object.entries(texts).map(([key, text]) => [key, escapeMarkdown(text)]);
    return `- ${say("diff.correction", Object.fromEntries(escaped))}`;
  });
  const setAside = diff.set_aside.flatMap((claim) => [
    named(claim),
    `  - ${say(`diff.aside.${claim.reason}`, { id: escapeMarkdown(diff[claim.only_in].task_id) })}`,
  ]);
  const [before, now] = [answerOf(diff.earlier), answerOf(diff.later)];
  const hasSameSources = Object.values(diff.sources).every(({ length }) => length === 0);
  return page([
    `**${say(`diff.answer.${diff.answer_change}`)}**`,
    ...(before === now ? [] : [say("changes.before"), before, say("changes.now")]),
    now,
    order(diff, say),
    [counts(diff, say), ...(hasSameSources ? [say("diff.same_sources")] : [])].join(say("space")),
    section(
      "setup",
      diff.setup.map(({ name, from, to }) => `- ${escapeMarkdown(name)}: ${valueText(from)} → ${valueText(to)}`),
    ),
    section("corrections", corrections),
    ...sources(diff.sources),
    section("moved", diff.changed.flatMap(changed)),
    section("leaning", diff.leaning.flatMap(changed)),
    section("shifted", diff.shifted.flatMap(shifted)),
    section("added", diff.added.flatMap(lone)),
    section("removed", diff.removed.flatMap(lone)),
    section(
      "reworded",
      diff.reworded.flatMap((claim) => [named(claim), ...worded(claim)]),
    ),
    section("aside", setAside),
    diff.matched_by === "words" && say("diff.by_words"),
  ]);
}
