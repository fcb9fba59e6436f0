import fc from "fast-check";
import { countTokens } from "gpt-tokenizer/encoding/cl100k_base";
import { expect, test } from "vitest";
import { chunkByTokens, tokensIn } from "../../lib/retrieval/library/token-chunks.js";

const cut = (text, size_tokens, overlap_tokens = 0) =>
  chunkByTokens(text, { size_tokens, overlap_tokens }).map(({ start, end }) => text.slice(start, end));
const numbered = (count, from = 1) =>
  Array.from({ length: count }, (_, index) => `The tide gauge gave reading ${from + index} today.`).join(" ");

test("chunks end with sentences, and repeat those that fit the overlap", () => {
  expect(cut(numbered(6), 40)).toEqual([numbered(4), numbered(2, 5)]);
  expect(cut(numbered(6), 40, 10)).toEqual([numbered(4), numbered(3, 4)]);
});

test("a paragraph's end is preferred, and a section starts afresh under its heading", () => {
  expect(cut(`${numbered(3)}\n\n${numbered(3, 4)}`, 40)).toEqual([numbered(3), numbered(3, 4)]);
  const text = `# Tides\n\n${numbered(3)}\n\n## Winds\n\n${numbered(2, 4)}`;
  expect(cut(text, 80, 20)).toEqual([`Tides\n\n${numbered(3)}`, `Winds\n\n${numbered(2, 4)}`]);
  expect(chunkByTokens(text, { size_tokens: 80, overlap_tokens: 0 }).map(({ heading }) => heading)).toEqual([
    "Tides",
    "Winds",
  ]);
});

test("every word is in a chunk, and no chunk is much over its size or splits a character", () => {
  const piece = fc.constantFrom(
    "tide ",
    "Gauge. ",
    "潮位計",
    "。",
    "\n\n",
    "\n# ",
    "𠮷",
    "<|endoftext|>",
    "x".repeat(300),
  );
  const texts = fc.array(piece, { maxLength: 200, size: "max" }).map((pieces) => pieces.join(""));
  fc.assert(
    fc.property(texts, fc.integer({ min: 32, max: 200 }), fc.nat(200), (text, size_tokens, overlap_tokens) => {
      const chunks = chunkByTokens(text, { size_tokens, overlap_tokens });
      let covered = 0;
      for (const { start, end } of chunks) {
        expect(text.slice(covered, start)).not.toMatch(/\p{L}/u);
        expect(end).toBeGreaterThan(covered);
        expect(text.slice(start, end).isWellFormed()).toBe(true);
        expect(tokensIn(text.slice(start, end))).toBeLessThanOrEqual(1.1 * size_tokens + 2);
        covered = end;
      }
      expect(text.slice(covered)).not.toMatch(/\p{L}/u);
    }),
    { seed: 20240311, numRuns: 60 },
  );
});

test("counting word by word gives the tokenizer's own count", () => {
  const unit = fc.constantFrom(
    " ",
    " ",
    "\n",
    "\t",
    "\u0085",
    "\u00a0",
    "'s",
    "'",
    "tide",
    "A",
    "12",
    ".",
    "港",
    "é",
    "😀",
  );
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 40, size: "max" }), (text) => tokensIn(text) === countTokens(text)),
    { numRuns: 1000 },
  );
});
