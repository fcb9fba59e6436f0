import { expect, test } from "vitest";
import { isStudyResult } from "../../lib/engines/findings/facets.js";
import { inSightOf } from "../../lib/engines/findings/in-sight.js";
import { withNamesInFull } from "../../lib/engines/findings/question-as-read.js";

function inSight(question, texts) {
  const sources = texts.map((text) => ({ title: null, text }));
  const pool = texts.map((text, at) => ({ text, quote: { sourceId: String(at), start: 0, end: text.length } }));
  return pool.filter(inSightOf((id) => sources[Number(id)], question, pool)).map(({ text }) => text);
}

test("a word that all the documents have does not put a sentence on the question", () => {
  const texts = ["The drought closed two bakeries.", "The drought was the worst in years.", "A drought hit the port."];
  expect(inSight("How did the drought affect the bakeries?", texts)).toEqual([texts[0]]);
});

test("a country that few documents name must be named near the sentence", () => {
  const texts = ["Portugal rationed water in the drought.", "The drought emptied wells.", "A drought hit the port."];
  expect(inSight("How did Portugal handle the drought?", texts)).toEqual([texts[0]]);
});

test("the models are given a question's name for its initials", () => {
  expect(withNamesInFull("Why was the Tarn Water Board sued?", "Farmers say the TWB sold their water.")).toBe(
    "Farmers say the Tarn Water Board sold their water.",
  );
});

test("a trial that is yet to run has no result", () => {
  expect(isStudyResult("A trial found that Norvexa reduced attacks.")).toBe(true);
  expect(isStudyResult("A trial will show whether Norvexa reduces attacks.")).toBe(false);
});
