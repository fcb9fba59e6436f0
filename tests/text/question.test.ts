import { expect, test } from "vitest";
import { numbersIn } from "../../lib/text/numbers.js";
import { understand } from "../../lib/text/question.js";
import { compareAnswers } from "../../lib/text/same-answer.js";

test.each([
  ["Is nuclear power safe?", "yes_no"],
  ["do speed cameras really reduce crashes", "yes_no"],
  ["whether the bridge is sound", "yes_no"],
  ["Cork in lofts: does it pay?", "yes_no"],
  ["在宅勤務は有効ですか", "yes_no"],
  ["热泵是否省钱？", "yes_no"],
  ["who built the mill", "fact"],
  ["Please tell me how many lorries cross the bridge", "fact"],
  ["運賃はいくらですか？", "fact"],
  ["Why do bridges fail?", "open"],
  ["Heat pumps in cold climates", "open"],
  ["Should our club buy a minibus?", "open"],
  ["Who built the mill, and when did it close?", "open"],
  ["Compare cork and wool as loft insulation", "comparison"],
  ["cork vs wool", "comparison"],
])("%s is of the kind %s", (goal, kind) => {
  expect(understand(goal, null).kind).toBe(kind);
});

test.each([
  ["Cork", "Does it burn? What does it cost?", ["Does Cork burn?", "What does Cork cost?"]],
  ["Cork", "price, safety and supply", ["Cork: price", "Cork: safety", "Cork: supply"]],
  ["Compare cork and wool on price and safety", null, ["cork: price", "cork: safety", "wool: price", "wool: safety"]],
  [
    "How did the toll change from December 2023 to January 2024?",
    null,
    ["What was the toll in December 2023?", "What was the toll in January 2024?"],
  ],
])("%s, with the focus %s, has the parts %j", (goal, focus, parts) => {
  expect(understand(goal, focus).parts.map(({ text }) => text)).toEqual(parts);
});

test.each([
  ["$2.2 trillion", "$2.2T", "same"],
  ["$2 trillion", "$2.2 trillion", "same"],
  ["14.7 percent", "14.7%", "same"],
  ["4 May", "May 4, 2024", "same"],
  ["Pell", "Dorian Pell", "same"],
  ["£18.4 million", "£19.6 million", "conflicting"],
  ["40 euros", "45 euros", "conflicting"],
  ["20%", "22%", "conflicting"],
  ["20%", "20.4%", "same"],
  ["400 metres", "412 metres", "same"],
  ["May 4", "May 9", "conflicting"],
  ["12%", "$12", "unlike"],
])("%s and %s are %s", (a, b, relation) => {
  expect([compareAnswers(a, b), compareAnswers(b, a)]).toEqual([relation, relation]);
});

test.each(["P = 4.6 × 10(-9)", "P = 4.6 × 10⁻⁹", "P = 4.6 x 10^-9"])("%s keeps its exponent", (text) => {
  expect(numbersIn(text).map(({ value }) => value.toExponential(1))).toEqual(["4.6e-9"]);
});
