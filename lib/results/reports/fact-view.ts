import type { PartConclusion } from "../../../schemas/conclusion.js";
import { backingOf } from "../../engines/answers/backing.js";
import type { Say } from "../../platform/templates/wording.js";
import { escapeMarkdown } from "../../text/markdown.js";
import { quotesFor, replacedQuotes } from "./answer-view.js";
import type { ClaimView } from "./claim-view.js";
import type { QuoteView } from "./quote-view.js";

export interface PageTools {
  viewsOf(claimIds: readonly string[]): ClaimView[];
  quotes: QuoteView;
  say: Say;
  /** How many documents the run read. */
  read: number;
}

/** The answer to a factual question, with what backs it, and the answers that dispute it, came before it or were replaced. */
export function viewFact(
  part: Omit<PartConclusion, "question">,
  asked: string | false,
  { viewsOf, quotes, say, read }: PageTools,
) {
  const [view] = viewsOf(part.claim_ids);
  const others = part.alternatives.filter(({ relation }) => relation !== "other_scope");
  const short = escapeMarkdown(part.short ?? "");
  const answers = [
    short,
    ...others.flatMap((other) => (other.relation === "disputed" ? escapeMarkdown(other.short) : [])),
  ];
  const backing =
    (view && backingOf(view.claim, view.evidence, { say, credit: (item) => quotes.credit(item), answers })) ??
    (others.length > 0 ? "" : say("strength.none", { read }));
  const answer =
    part.strength === "disputed" && answers.length > 1
      ? say("says.mixed")
      : view
        ? say("says.fact", { short: short.replace(/[.。]$/, "") })
        : say(others.length > 0 ? "says.removed" : "says.unknown");
  // With no other answer in dispute, what stands against this one is its plain denial.
  const denials = view && answers.length === 1 ? quotesFor(view, "against", quotes, 1) : [];
  const title = others.length > 0 ? short : denials.length > 0 ? say("for") : "";
  const sides = [
    ...(view ? [{ title, quotes: quotesFor(view, "for", quotes) }] : []),
    ...(denials.length > 0 ? [{ title: say("against"), quotes: denials }] : []),
    ...others.flatMap((other) =>
      viewsOf(other.claim_ids).map((own) => ({
        title: say(`other.${other.relation}`, { short: escapeMarkdown(other.short) }),
        quotes:
          other.relation === "replaced"
            ? replacedQuotes(own, quotes, view?.evidence ?? [])
            : quotesFor(own, "for", quotes, 1),
      })),
    ),
  ];
  const cite = viewsOf([part, ...others].flatMap(({ claim_ids }) => claim_ids))
    .map((one) => one.cite)
    .join(" ");
  return { short, backing, cite, sides, head: say("headline", { asked, answer, backing, cite }).trim() };
}
