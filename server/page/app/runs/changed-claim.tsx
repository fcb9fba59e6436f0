import type { ChangedClaim, ChangedSource, LoneClaim, Quoted } from "../../../../schemas/comparison.js";
import { dayInWords } from "../quotes/quote-words.js";
import type { Citation, Cited } from "./citing.js";
import { say } from "./say.js";
import { QuoteLink } from "./spans.js";

/** The two runs of a comparison, and how a citation of either is opened. */
export interface Sides {
  earlier: Cited;
  later: Cited;
  open(citation: Citation): void;
}

interface Within {
  sides: Sides;
  side: "earlier" | "later";
}

const START = { char_start: 0, char_end: 0 };

/** A source by its title, which opens the quote, or else what its run quotes of it. */
export function SourceName(props: Within & { source: Quoted | ChangedSource; statement?: string }) {
  const { sides, side, source, statement } = props;
  const { source_id: sourceId, published_at } = source;
  const { report } = sides[side];
  const stored = report.sources.find((each) => each.sourceId === sourceId);
  function open() {
    const own = report.quotes.filter((quote) =>
      "evidence_id" in source ? quote.evidenceId === source.evidence_id : quote.sourceId === sourceId,
    );
    const quotes = [...new Map(own.map((quote) => [quote.locator.char_start, quote])).values()];
    sides.open({ ...sides[side], statement, quotes: own[0] ? quotes : [{ sourceId, quote: "", locator: START }] });
  }
  const facts = [source.publisher, published_at && dayInWords(published_at)].filter(Boolean);
  return (
    <>
      {stored ? <QuoteLink onOpen={open}>{stored.title}</QuoteLink> : (source.title ?? source.location)}
      {facts.length > 0 && <span class="soft"> · {facts.join(" · ")}</span>}
    </>
  );
}

function QuoteLine({ lead, quoted, ...within }: Within & { lead?: string; quoted: Quoted; statement: string }) {
  return (
    <li dir="auto">
      <b>{[lead, say(`stance.${quoted.stance}`)].filter(Boolean).join(" · ")}</b> <q>{quoted.quote}</q>{" "}
      <SourceName {...within} source={quoted} />
    </li>
  );
}

function Verdict({ status, lean }: Pick<LoneClaim, "status" | "lean">) {
  const isSettled = status === "VERIFIED" || status === "REFUTED";
  return (
    <span class="badge" data-status={status}>
      {say(`verdict.${status}`)}
      {!isSettled && ` · ${say(`lean.${lean}`)}`}
    </span>
  );
}

export function MovedClaim({ claim, sides }: { claim: ChangedClaim; sides: Sides }) {
  const { statement, from, to, lean, earlier_statement, causes } = claim;
  const lines = (["gained", "lost", "regraded"] as const).flatMap((change) =>
    claim[change].map((quoted) => (
      <QuoteLine
        key={change + quoted.evidence_id}
        {...{ quoted, statement, sides }}
        lead={say(`quote.${change}`)}
        side={change === "lost" ? "earlier" : "later"}
      />
    )),
  );
  return (
    <li>
      <p dir="auto">{statement}</p>
      <p class="row wrap">
        {(from !== to || lean.from !== lean.to) && (
          <>
            <Verdict status={from} lean={lean.from} /> →
          </>
        )}
        <Verdict status={to} lean={lean.to} />
      </p>
      <ul>
        {earlier_statement && <li dir="auto">{say("compare.worded", { statement: earlier_statement })}</li>}
        {causes.map((cause) => (
          <li key={cause}>{say(`cause.${cause}`)}</li>
        ))}
        {lines}
      </ul>
    </li>
  );
}

/** A claim that only one run has, with a quote of the side that it leans to. */
export function ClaimOfOne({ claim, ...within }: Within & { claim: LoneClaim }) {
  const { statement, status, lean, evidence } = claim;
  const quoted = evidence.find(({ stance }) => stance === lean) ?? evidence[0];
  return (
    <li>
      <p dir="auto">
        {statement} <Verdict status={status} lean={lean} />
      </p>
      {quoted && (
        <ul>
          <QuoteLine {...within} quoted={quoted} statement={statement} />
        </ul>
      )}
    </li>
  );
}
