import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { type MarkedText, markedAsIs, markedWords } from "./marked-words.js";
import { say } from "./say.js";
import { blocksOf, type TextBlock } from "./text-blocks.js";

/** How many blocks are shown on each side of the quote, and added at each request for more. */
const REACH = 60;

function Block({ block, marked }: { block: TextBlock; marked: MarkedText }) {
  if (block.kind === "code") return <pre>{markedAsIs(marked, block.words)}</pre>;
  if (block.kind === "heading") return <h3 dir="auto">{markedWords(marked, block.words)}</h3>;
  if (block.kind !== "table")
    return (
      <p dir="auto" class={block.kind}>
        {markedWords(marked, block.words)}
      </p>
    );
  const names = [...new Set(block.rows.flat().map(({ name }) => name))];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table is scrolled with the keys.
    <div class="table-room" tabIndex={0}>
      <table>
        <thead>
          <tr>{names.map((name) => (name ? <th key={name}>{name}</th> : <td key={name} />))}</tr>
        </thead>
        <tbody>
          {block.rows.map((row) => (
            <tr key={row[0]?.value.start}>
              {names.map((name) => {
                const value = row.find((field) => field.name === name)?.value;
                return <td key={name}>{value && markedWords(marked, value)}</td>;
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** A long table is cut up, so that it too is shown a part at a time. */
const inParts = (block: TextBlock): TextBlock[] =>
  block.kind === "table"
    ? Array.from({ length: Math.ceil(block.rows.length / REACH) }, (_, at) => ({
        kind: "table",
        rows: block.rows.slice(at * REACH, (at + 1) * REACH),
      }))
    : [block];

const endOf = (block: TextBlock) => (block.kind === "table" ? block.rows.at(-1)?.at(-1)?.value : block.words)?.end ?? 0;

/** A document as it reads, scrolled to the marked quote. */
export function DocumentText({ text, quote }: MarkedText) {
  const own = useRef<HTMLDivElement>(null);
  const blocks = useMemo(() => blocksOf(text).flatMap(inParts), [text]);
  const [{ before, after }, setReach] = useState({ before: REACH, after: REACH });
  useLayoutEffect(() => {
    const mark = own.current?.querySelector("mark");
    mark?.scrollIntoView({ block: "center", inline: "nearest" });
  }, [text, quote.start]);
  const at = blocks.findIndex((block) => endOf(block) > quote.start);
  const [from, to] = [Math.max(0, at - before), at + after];
  return (
    <div class="document" ref={own}>
      {from > 0 && (
        <button type="button" onClick={() => setReach({ before: before + REACH, after })}>
          {say("earlier")}
        </button>
      )}
      {blocks.slice(from, to).map((block) => (
        <Block key={endOf(block)} block={block} marked={{ text, quote }} />
      ))}
      {to < blocks.length && (
        <button type="button" onClick={() => setReach({ before, after: after + REACH })}>
          {say("later")}
        </button>
      )}
    </div>
  );
}
