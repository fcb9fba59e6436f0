import type { Lean, Status } from "../../../schemas/common/vocabulary.js";
import type { ChangedClaim, ChangedSource, Quoted, RunDiff } from "../../../schemas/comparison.js";
import { rankBy, uniqueBy } from "../../platform/lists.js";
import type { Say } from "../../platform/templates/wording.js";
import { escapeMarkdown, linkTarget } from "../../text/markdown.js";

const SHOWN = { quotes: 3, unquotedSources: 5 };

/** Markdown of the blocks that are there. */
export const page = (blocks: (string | false | undefined)[]) => `${blocks.filter(Boolean).join("\n\n")}\n`;

/** Labels differ from run to run, so an answer is given without them. */
export const answerBlock = (answer: string) =>
  answer
    .split("\n")
    .filter(Boolean)
    .map((line) => `> ${escapeMarkdown(line.replace(/ ?\[C\d+\]/g, ""))}`)
    .join("\n>\n");

/** One quote a source, and first those that pull away from the earlier lean. */
export function tellingQuotes(quotes: readonly Quoted[], lean: Lean): Quoted[] {
  const ranked = rankBy(quotes, ({ stance, counted }) => 2 * Number(stance !== lean) + Number(counted));
  return uniqueBy(ranked, ({ source_id }) => source_id).slice(0, SHOWN.quotes);
}

function linked(words: string, url: string | null): string {
  const link = linkTarget(url);
  return link ? `[${escapeMarkdown(words)}](${link})` : escapeMarkdown(words);
}

/** The Markdown lines that a comparison and a series' changes.md have in common. */
export function changeLines(say: Say) {
  const section = (key: string, lines: string[]) =>
    lines.length > 0 && `## ${say(`changes.section.${key}`)}\n\n${lines.join("\n")}`;
  const verdict = (status: Status, lean: Lean) =>
    say("verdict", { status: say(`status.${status}`), lean: say(`lean.${lean}`) });
  const named = ({ label, statement }: { label: string; statement: string }) =>
    `- **${label}** ${escapeMarkdown(statement)}`;

  function quoted(lead: string, one: Quoted): string {
    const credit = [
      linked(one.publisher ?? one.title ?? one.location, one.url),
      one.published_at,
      say("changes.tier", one),
    ];
    const values = { lead, quote: escapeMarkdown(one.quote), credit: credit.filter(Boolean).join(", ") };
    return `  - ${say("changes.quote", values)}`;
  }

  /** The quotes that a claim gained, lost or weighs differently, and what that did to the count of its sources. */
  function evidence({ gained, lost, regraded, independent, lean }: ChangedClaim): string[] {
    const some = (key: string, quotes: Quoted[], from: Lean) => {
      const shown = tellingQuotes(quotes, from);
      const more = quotes.length > shown.length && say(`changes.more.${key}`, { count: quotes.length - shown.length });
      return [
        ...shown.map((one) => quoted(say(`changes.${key}`, { side: say(`changes.side.${one.stance}`) }), one)),
        ...(more ? [`  - ${more}`] : []),
      ];
    };
    const { from, to } = independent;
    const regradings = regraded.map((one) => {
      const changes = one.changes.map(({ field, from, to }) => {
        const [before, now] = [from, to].map((value) => (value ? escapeMarkdown(value) : say("changes.none")));
        return `${say(`changes.field.${field}`)} ${before} → ${now}`;
      });
      return quoted(say("changes.regraded", { changes: changes.join(say("comma")) }), one);
    });
    return [
      ...(from.for === to.for && from.against === to.against ? [] : [`  - ${say("changes.independent", independent)}`]),
      ...some("gained", gained, lean.from),
      ...some("lost", lost, lean.to),
      ...regradings,
    ];
  }

  /** A claim whose evidence moved while its status held. */
  const shifted = (claim: ChangedClaim) => [
    named(claim),
    `  - ${say("changes.still", { verdict: verdict(claim.to, claim.lean.to) })}`,
    ...evidence(claim),
  ];

  /** By title. Every source that gave evidence is named, and a few of the others. */
  const sources = (changes: RunDiff["sources"]) =>
    (["added", "edited", "removed"] as const).map((key) => {
      const own = changes[key];
      const shown = own.slice(0, own.filter(({ gave_evidence }) => gave_evidence).length + SHOWN.unquotedSources);
      const line = ({ title, location, url, publisher, published_at, gave_evidence }: ChangedSource) => {
        const notes = [publisher && escapeMarkdown(publisher), published_at, !gave_evidence && say("changes.unquoted")];
        const values = { title: linked(title ?? location, url), notes: notes.filter(Boolean).join(say("comma")) };
        return `- ${say("changes.source", values)}`;
      };
      const more =
        own.length > shown.length ? [`- ${say("changes.more.sources", { count: own.length - shown.length })}`] : [];
      return section(`sources_${key}`, [...shown.map(line), ...more]);
    });

  return { section, verdict, named, quoted, evidence, shifted, sources };
}
