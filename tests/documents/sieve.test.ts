import { expect, it } from "vitest";
import { marksNeeded, sieve } from "../../lib/documents/own-output/sieve.js";

it.each([
  ["Claims? found", "Claim found"],
  ["first(?:second(?:third)|fourth)?fifth", "firstfifth"],
  ["never here|other words", "other words"],
  ["wordx{0,3}|never", "word"],
  ["open[|(abcd]shut", "open(shut"],
  [String.raw`\bword\u00e9\|more`, "wordé|more"],
  ["調査は(?:完了)?です", "調査はです"],
])("lets %s through for a text that it matches", (pattern, text) => {
  expect(text).toMatch(new RegExp(pattern));
  expect(sieve(`… ${text} …`)(marksNeeded(pattern))).toBe(true);
});

it.each(["Claims found", "never here|nor there", "調査は完了"])(
  "rules out %s where its words are absent",
  (pattern) => {
    expect(sieve("Claims were made. 調査は続く。")(marksNeeded(pattern))).toBe(false);
  },
);
