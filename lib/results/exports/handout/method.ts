import { STOP_REASONS } from "../../../../schemas/common/vocabulary.js";
import { skipKind } from "../../../documents/skipped.js";
import { sum } from "../../../platform/lists.js";
import { printable } from "../../../platform/printable.js";
import type { Say } from "../../../platform/templates/wording.js";
import type { RunHeader } from "../../../runs/run-header.js";
import { oneLine } from "../../../text/terms.js";
import type { StoredRun } from "../../audit/read-run.js";
import { type Token, wordsIn } from "../../reports/html/parse-markdown.js";
import { servicesOf, unreadPages } from "../../reports/search-log.js";
import { daysInWords } from "./dates.js";
import type { Block } from "./handout.js";
import { phrasePattern } from "./known-phrases.js";
import { nameOfFile } from "./readable-names.js";

const NAMED_FILES = 5;
/** The phrases of the report's method that mean something without its folder. */
const KEPT = ["method.given", "method.extracted", "method.no_primary"];

interface Account {
  /** The report's own section on its method. */
  tokens: readonly Token[];
  /** How many references there are. */
  cited: number;
  /** Whether several sources agree on any finding. */
  isAgreed: boolean;
}

const itemsOf = (lines: readonly unknown[]): Block[] =>
  lines.flatMap((text) => (text && typeof text === "string" ? { kind: "item", depth: 0, spans: [{ text }] } : []));

/** What was done and what it cannot show, without the names of models, services and files.  */
export function methodBlocks(
  run: StoredRun,
  header: RunHeader,
  { tokens, cited, isAgreed }: Account,
  say: Say,
): Block[] {
  const { corpora, engine, written } = run["audit_pack.json"];
  const searches = run["search_log.jsonl"];
  const lines = tokens.filter(({ type }) => type === "inline").map((token) => wordsIn([token]));
  const found = (key: string) => lines.find((line) => phrasePattern(say, key).test(line));
  const stop = ["rationed", ...STOP_REASONS].find((reason) => found(`stop.${reason}`));
  const lost = corpora.flatMap(({ skipped }) => skipped).filter((file) => skipKind(file) === "lost");
  const counted = (key: string, count: number) => count > 0 && say(`handout.${key}`, { count });
  const documents = sum(corpora.map((corpus) => corpus.documents));
  const { since, until } = searches[0]?.filters ?? {};
  return itemsOf([
    say("handout.searched", {
      documents: documents > 1 ? documents.toLocaleString("en") : documents,
      web: servicesOf({ header, searches }).length > 0,
      cited,
      counter: searches.some(({ phase }) => phase === "3.5"),
    }),
    stop && say(`stop.${stop}`),
    (since || until) && daysInWords(say("method.window", { since, until }), say),
    say("handout.judged", { chat: !!engine.chat_models }),
    written && say("handout.written", written),
    isAgreed && say("handout.firmness"),
    ...KEPT.map(found),
    lost.length > 0 &&
      say("handout.lost", {
        count: lost.length,
        names: lost
          .slice(0, NAMED_FILES)
          .map(({ location }) => nameOfFile(printable(location)))
          .join(say("comma")),
        more: lost.length > NAMED_FILES,
      }),
    corpora.some(({ left_out = [] }) => left_out.length > 0) && say("handout.partly_read"),
    counted(
      "other_formats",
      corpora.flatMap(({ skipped }) => skipped).filter((file) => skipKind(file) === "other-format").length,
    ),
    counted("unread_pages", unreadPages(searches).length),
    counted("failed", searches.filter(({ error }) => error).length),
  ]);
}

/** What a person corrected, and which findings moved for it. */
export function reviewBlocks(run: StoredRun, titleOf: (sourceId: string) => string, say: Say): Block[] {
  const { corrections = [], moved = [] } = run["audit_pack.json"].review ?? {};
  const lines = [
    ...corrections.map((correction) =>
      say("handout.correction", {
        ...correction,
        date: daysInWords(correction.made_at.slice(0, 10), say),
        source: titleOf(correction.source_id),
      }),
    ),
    ...moved.map(({ claim_id, from, to }) =>
      say("handout.moved", {
        statement: run["verified_claims.jsonl"].find((claim) => claim.claim_id === claim_id)?.statement,
        from: say(`handout.status.${from}`),
        to: say(`handout.status.${to}`),
      }),
    ),
  ];
  return itemsOf(lines.map((line) => oneLine(printable(line))));
}
