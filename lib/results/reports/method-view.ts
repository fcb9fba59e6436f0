import { sum, unique } from "../../platform/lists.js";
import type { Say } from "../../platform/templates/wording.js";
import { isPrimary } from "../../rules/evidence/scoring.js";
import { escapeMarkdown } from "../../text/markdown.js";
import { viewChat } from "./chat-view.js";
import { viewLocalRoles, wasJudgedByChat, wasWordedByChat } from "./roles-view.js";
import { countClaims } from "./run-counts.js";
import type { RunRecord } from "./run-record.js";
import { servicesOf, unreadPages } from "./search-log.js";
import { viewCharges, viewReach, wasRationed } from "./service-view.js";

/** What was done, and what it cannot show. `cited` is the length of the report's list of sources. */
export function viewMethod(run: RunRecord, cited: number, say: Say): string[] {
  const { header, searches, sources, evidence, filters, failures } = run;
  const quotedIds = new Set(evidence.map(({ source_id }) => source_id));
  const quoted = sources.filter(({ source_id }) => quotedIds.has(source_id));
  const count = (key: string, number: number) => number > 0 && say(key, { count: number });
  const windowed = filters.since ?? filters.until;
  const listed = (names: readonly string[]) => names.map(escapeMarkdown).join(say("comma"));
  const models = listed(unique(header.engine.models.map(({ id }) => id)));
  const services = servicesOf(run);
  const claims = countClaims(run);
  return [
    say(services.length > 0 ? "method.searched_web" : "method.searched", {
      searches: searches.length,
      counter: searches.filter(({ phase }) => phase === "3.5").length,
      services: listed(services),
      documents: sum(header.corpora.map(({ documents }) => documents)),
      corpora: listed(header.corpora.map(({ name }) => name)),
      read: sources.length,
      quoted: cited,
    }),
    ...viewReach(run, say),
    header.verify
      ? say(header.verify.document ? "method.extracted" : "method.given")
      : say(`stop.${wasRationed(run) ? "rationed" : run.stopReason}`) +
        say("method.coverage", {
          closed: run.gaps.filter(({ state }) => state === "CLOSED").length,
          total: run.gaps.length,
        }),
    claims.total > 0 && say("method.claims", claims),
    claims.onOneSource > 0 && say("method.one_source", { count: claims.onOneSource, total: claims.total }),
    ...viewChat(run, say),
    viewCharges(run, say),
    viewLocalRoles(run, say),
    wasJudgedByChat(run)
      ? models && say("method.helping_models", { models })
      : say(models ? "method.models" : "method.no_models", { models, given: !!header.verify || wasWordedByChat(run) }),
    say("method.statuses"),
    windowed && say("method.window", { since: filters.since, until: filters.until }),
    count(
      windowed ? "method.undated_in_window" : "method.undated",
      quoted.filter(({ published_at }) => !published_at).length,
    ),
    quoted.length > 0 && quoted.every(({ url }) => url) && !quoted.some(isPrimary) && say("method.no_primary"),
    count("method.skipped", failures.filter(({ kind }) => kind === "verification_skipped").length),
    count("method.failed", searches.filter(({ error }) => error).length),
    count("method.unread", unreadPages(searches).length),
  ].flatMap((line) => line || []);
}
