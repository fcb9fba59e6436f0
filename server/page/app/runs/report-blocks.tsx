import type { ReportBlock } from "../../../../schemas/api/report.js";
import type { ApiRun } from "../../../../schemas/api/runs.js";
import { Picture } from "./report-picture.js";
import { Table } from "./report-table.js";
import { Spans } from "./spans.js";

type Item = Extract<ReportBlock, { kind: "item" }>;

/** The items of one depth, each with those under it. */
function List({ items }: { items: Item[] }) {
  const starts = items.flatMap(({ depth }, at) => (depth <= (items[0]?.depth ?? 0) ? at : []));
  return (
    <ul>
      {starts.map((start, at) => {
        const [own, ...under] = items.slice(start, starts[at + 1]);
        return (
          <li key={start} dir="auto">
            <Spans spans={own?.spans ?? []} />
            {under.length > 0 && <List items={under} />}
          </li>
        );
      })}
    </ul>
  );
}

function withLists(blocks: readonly ReportBlock[]) {
  const grouped: (Exclude<ReportBlock, Item> | Item[])[] = [];
  for (const block of blocks) {
    const last = grouped.at(-1);
    if (block.kind !== "item") grouped.push(block);
    else if (Array.isArray(last)) last.push(block);
    else grouped.push([block]);
  }
  return grouped;
}

export function Blocks({ run, blocks }: { run: ApiRun; blocks: ReportBlock[] }) {
  return withLists(blocks).map((block, at) => {
    if (Array.isArray(block)) return <List key={at} items={block} />;
    if (block.kind === "table") return <Table key={at} run={run} table={block} />;
    if (block.kind === "picture") return <Picture key={at} picture={block} />;
    const Tag = block.kind === "heading" ? "h3" : "p";
    return (
      <Tag key={at} class={block.kind === "notice" ? "note" : undefined} dir="auto">
        <Spans spans={block.spans} />
      </Tag>
    );
  });
}
