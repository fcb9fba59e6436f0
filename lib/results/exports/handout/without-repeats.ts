import { type Block, textOf } from "./handout.js";

/** The blocks less each list item that was printed before with all its sub-items, and less the headings that this empties. */
export function withoutRepeats(blocks: readonly Block[]): Block[] {
  const groups: Block[][] = [];
  for (const block of blocks) {
    const open = block.kind === "item" && block.depth > 0 && groups.at(-1);
    if (open) open.push(block);
    else groups.push([block]);
  }
  const seen = new Set<string>();
  const kept = groups.flatMap((group) => {
    if (group[0]?.kind !== "item") return group;
    const words = group.map((block) => ("spans" in block ? textOf(block.spans) : "")).join("\n");
    return seen.has(words) ? [] : seen.add(words) && group;
  });
  return kept.reduceRight<Block[]>((rest, block) => {
    const [next] = rest;
    const isEmpty = block.kind === "heading" && (!next || (next.kind === "heading" && next.level <= block.level));
    if (!isEmpty) rest.unshift(block);
    return rest;
  }, []);
}
