import type { VNode } from "preact";
import type { Comparison } from "../../../../schemas/comparison.js";
import { ClaimOfOne, MovedClaim, type Sides, SourceName } from "./changed-claim.js";
import { Fold } from "./fold.js";
import { say } from "./say.js";

/** A longer list is folded away. */
const SHOWN = 12;

function Listed({ title, items, isMinor }: { title: string; items: VNode[]; isMinor?: boolean }) {
  if (items.length === 0) return null;
  const [counted, list] = [say("counted", { title, count: items.length }), <ul key={title}>{items}</ul>];
  if (isMinor || items.length > SHOWN) return <Fold title={counted}>{list}</Fold>;
  return (
    <section>
      <h2>{counted}</h2>
      {list}
    </section>
  );
}

/** What differs between two runs, below their answers. */
export function Changes({ comparison, sides }: { comparison: Comparison; sides: Sides }) {
  const { sources, changed, leaning, shifted, added, removed, reworded, set_aside, corrections } = comparison;
  const moved = (claims: typeof changed) =>
    claims.map((claim) => <MovedClaim key={claim.claim_id} claim={claim} sides={sides} />);
  const lone = (claim: (typeof added)[number], side: "earlier" | "later") => (
    <ClaimOfOne key={side + claim.claim_id} claim={claim} sides={sides} side={side} />
  );
  const hasSameSources = Object.values(sources).every(({ length }) => length === 0);
  return (
    <div class="changes">
      <p class="soft">
        {comparison.unchanged > 0 && say("compare.unchanged", { count: comparison.unchanged })}{" "}
        {hasSameSources && say("compare.sameSources")}
      </p>
      {(["added", "edited", "removed"] as const).map((change) => (
        <Listed
          key={change}
          title={say(`sources.${change}`)}
          items={sources[change].map((source) => (
            <li key={source.source_id} dir="auto">
              <SourceName source={source} sides={sides} side={change === "removed" ? "earlier" : "later"} />
            </li>
          ))}
        />
      ))}
      <Listed title={say("claims.changed")} items={moved([...changed, ...leaning])} />
      <Listed title={say("claims.shifted")} items={moved(shifted)} />
      <Listed title={say("claims.added")} items={added.map((claim) => lone(claim, "later"))} />
      <Listed title={say("claims.removed")} items={removed.map((claim) => lone(claim, "earlier"))} />
      <Listed
        title={say("compare.corrections")}
        items={corrections.map(({ name, reason, quote, only_in }, at) => (
          <li key={at} dir="auto">
            <b>{say(`compare.${only_in}`)}</b> {quote && <q>{quote}</q>} {reason} <span class="soft">· {name}</span>
          </li>
        ))}
      />
      <Listed
        isMinor
        title={say("claims.reworded")}
        items={reworded.map(({ claim_id, statement, earlier_statement }) => (
          <li key={claim_id} dir="auto">
            {statement} <span class="soft">{say("compare.worded", { statement: earlier_statement })}</span>
          </li>
        ))}
      />
      <Listed isMinor title={say("claims.aside")} items={set_aside.map((claim) => lone(claim, claim.only_in))} />
    </div>
  );
}
