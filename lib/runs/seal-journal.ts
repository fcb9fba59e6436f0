import { isRecord } from "../platform/json.js";
import type { Decisions } from "./decisions.js";
import type { Journal } from "./journal.js";
import { type EffectLine, keyOf, type Line } from "./journal-line.js";
import { holdsKeptTexts } from "./kept-texts.js";
import type { RunHeader } from "./run-header.js";
import type { ListedSource } from "./source-shelf.js";
import { type IsWithheld, WITHHELD, withhold, withoutWords } from "./withhold.js";
import { withoutPaths } from "./without-paths.js";

/** What a call shows without its words: the ids, stances, scores and tokens. A search keeps its query. */
function outline(line: EffectLine, isWithheld: IsWithheld): EffectLine {
  const { kind, request, outcome } = line;
  return {
    ...line,
    request: kind === "search" ? withhold(request, isWithheld) : withoutWords(request),
    outcome: "error" in outcome ? { error: { code: outcome.error.code, message: WITHHELD } } : outlineOf(kind, outcome),
    withheld: true,
  };
}

/** A chat model chooses what stands under each key of its reply, so the reply itself is left out. */
const outlineOf = (kind: string, { value }: { value: unknown }) => ({
  value: withoutWords(kind === "chat" && isRecord(value) ? { ...value, value: undefined } : value) ?? null,
});

const inMessages = (key: string, item: unknown) =>
  typeof item === "string" && ["message", "hint"].includes(key) ? withoutPaths(item) : item;

const namesPaths = (line: Line) =>
  line.type === "retry" || (line.type === "effect" && (line.kind === "search" || "error" in line.outcome));

interface Closing {
  header: RunHeader;
  decisions: Decisions;
  /** Every source, with its text unless that is withheld. */
  sources: readonly (ListedSource & { text?: string })[];
  /** The phase that is shown no withheld source. */
  lastPhase: string;
}

/** Makes a journal fit to be handed over: it then has no path of this machine, and no word of a withheld source. */
export function sealJournal(journal: Journal, { header, decisions, sources, lastPhase }: Closing): Promise<void> {
  const withheld = new Set(sources.filter(({ path }) => path === null).map(({ source_id }) => source_id));
  const isWithheld = (sourceId: string) => withheld.has(sourceId);
  const isPlain = ({ kind, step }: EffectLine) =>
    withheld.size === 0 || kind === "clock" || step.split("/")[0] === lastPhase || decisions.plainSteps.has(step);
  return journal.rewrite(([first, ...lines], pack) => {
    // Of a journal that was sealed before: what has been made again since.
    const fresh = new Set(lines.flatMap((line) => (line.type === "effect" && !line.withheld ? keyOf(line) : [])));
    const isStale = (line: Line) =>
      line.type === "effect" ? line.withheld && fresh.has(keyOf(line)) : ["decision", "shelf"].includes(line.type);
    const calls = lines
      .filter((line) => !isStale(line) && !holdsKeptTexts(line))
      .map(
        (line): Line => (line.type === "effect" && !line.withheld && !isPlain(line) ? outline(line, isWithheld) : line),
      )
      .map((line): Line => (namesPaths(line) ? JSON.parse(JSON.stringify(line, inMessages)) : line));
    const record: Line[] =
      withheld.size > 0 ? [...decisions.lines(isWithheld), { type: "shelf", value: pack(sources) }] : [];
    return [{ ...first, type: "run", ...header }, ...calls, ...record];
  });
}
