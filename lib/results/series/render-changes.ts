import type { Quoted } from "../../../schemas/comparison.js";
import { rankBy } from "../../platform/lists.js";
import type { Say } from "../../platform/templates/wording.js";
import type { ComparedPack } from "../../runs/compared-run.js";
import { escapeMarkdown } from "../../text/markdown.js";
import { answerBlock, changeLines, page, tellingQuotes } from "../comparison/change-lines.js";
import { CARRYING } from "./choose-carried.js";
import { type Changes, isNews, type Move } from "./find-changes.js";
import { downInEither } from "./new-sources.js";

const title = ({ goal }: ComparedPack, say: Say) => `# ${say("changes.title", { goal: escapeMarkdown(goal) })}`;
const runOf = ({ task_id, as_of }: ComparedPack, say: Say) =>
  say("changes.run", { id: escapeMarkdown(task_id), date: as_of });

const answerOf = ({ summary }: ComparedPack) => answerBlock(summary.answer);

export function renderFirstChanges(pack: ComparedPack, say: Say): string {
  return page([
    title(pack, say),
    say("changes.first", { run: runOf(pack, say) }),
    answerOf(pack),
    say("changes.report"),
  ]);
}

export function renderChanges(changes: Changes, [before, now]: [ComparedPack, ComparedPack], say: Say): string {
  const { diff, moves, since, brought, others, dropped, unsearched } = changes;
  const { section, verdict, named, quoted, shifted, sources } = changeLines(say);
  const quoteLine = (key: string, one: Quoted) => quoted(say(`changes.stance.${key}`), one);
  const moved = (move: Move) => {
    const { cause, fresh, lost, lean, expired } = move;
    const [from, to] = [verdict(move.from, lean.from), verdict(move.to, lean.to)];
    if (cause === "window" && lean.to === "none")
      return [named(move), `  - ${say("changes.cause.empty_window", { from, since })}`];
    const shown = cause === "evidence" ? tellingQuotes(fresh, lean.from) : [];
    return [
      named(move),
      `  - ${from} → ${isNews(move) ? `**${to}**` : to}`,
      ...shown.map((one) => quoteLine(one.stance, one)),
      ...(cause === "evidence" || cause === "window" ? [] : [`  - ${say(`changes.cause.${cause}`)}`]),
      ...(cause === "withdrawn" ? tellingQuotes(lost, lean.to).map((one) => quoteLine("lost", one)) : []),
      ...(expired > 0 ? [`  - ${say("changes.cause.window", { expired, since })}`] : []),
    ];
  };
  const news = moves.filter(isNews);
  const corrected = (side: string) => diff.corrections.some(({ only_in }) => only_in === side);
  const down = downInEither(before, now).join(", ");
  const notes = [
    !!down && say("changes.note.source_down", { sources: escapeMarkdown(down) }),
    diff.setup.length > 0 &&
      say("changes.note.setup", { names: escapeMarkdown(diff.setup.map(({ name }) => name).join(", ")) }),
    corrected("earlier") && say("changes.note.reviewed_before"),
    corrected("later") && say("changes.note.reviewed_now"),
    unsearched > 0 && say("changes.note.unsearched", { count: unsearched }),
  ];
  const counts = { moved: news.length, added: brought.length, unchanged: diff.unchanged };
  return page([
    title(now, say),
    `**${say(`changes.answer.${changes.answer}`)}**${say("space")}${say(changes.changed ? "changes.news" : "changes.no_news", counts)}`,
    ...(changes.answer === "same" ? [] : [say("changes.before"), answerOf(before), say("changes.now")]),
    answerOf(now),
    ...notes,
    ...sources(changes.sources),
    section("moved", news.flatMap(moved)),
    section("shifted", changes.shifted.flatMap(shifted)),
    section(
      "added",
      brought.flatMap((claim) => [
        named(claim),
        `  - ${verdict(claim.status, claim.lean)}`,
        ...rankBy(claim.fresh, ({ stance }) => Number(stance === claim.lean))
          .slice(0, 1)
          .map((one) => quoteLine(one.stance, one)),
      ]),
    ),
    section("window", moves.filter(({ cause }) => cause === "window").flatMap(moved)),
    section("quiet", moves.filter((move) => !isNews(move) && move.cause !== "window").flatMap(moved)),
    section(
      "dropped",
      dropped.flatMap(({ statement, reason }) => [
        `- ${escapeMarkdown(statement)}`,
        `  - ${say(`changes.dropped.${reason}`, CARRYING)}`,
      ]),
    ),
    section("rest", [
      `- ${say("changes.unchanged", counts)}`,
      ...(others.length > 0
        ? [`- ${say("changes.others", { labels: others.map(({ label }) => label).join(", ") })}`]
        : []),
    ]),
    `${say("changes.compared", { before: runOf(before, say), now: runOf(now, say) })}${say("space")}${say("changes.report")}`,
  ]);
}
