import { expect, test } from "vitest";
import { followUpGoal, openingTurn } from "../../lib/engines/ask/local/after-run.js";

const DOCUMENTS = [{ text: "Norvexa is a tablet. Trials of heat pumps go on. Heat is dear." }];
const after = (goal, asked) =>
  followUpGoal(asked, openingTurn({ goal, focus: null, summary: { answer: "Yes." } }, DOCUMENTS), DOCUMENTS);

test.each([
  ["Norvexa migraine tablet", "And what does it cost?", "What does Norvexa cost?"],
  ["Norvexa migraine tablet", "How does the tablet work?", "How does Norvexa work?"],
  ["Heat pumps in cold climates", "Are they noisy?", "Are Heat pumps noisy?"],
  ["Does Norvexa reduce attacks?", "And the price?", "And the price (Norvexa)?"],
  ["Does Norvexa reduce attacks?", "Is it safe to take with food?", "Is Norvexa safe to take with food?"],
  ["When does the Tarn lease expire?", "Is it exclusive?", "Is the Tarn lease exclusive?"],
  ["When does the Tarn lease expire?", "Who signed the lease?", "Who signed the Tarn lease?"],
  ["Does Norvexa nasal spray reduce attacks?", "Is the spray sold in shops?", "Is Norvexa nasal spray sold in shops?"],
  ["Does Norvexa reduce attacks?", "And in Norway?", "Does Norvexa reduce attacks in Norway?"],
  ["Does the WHO recommend masks?", "Who funds it?", "Who funds WHO?"],
  ["渡轮是什么时候开通的？", "它的票价是多少？", "渡轮的票价是多少？"],
])("after %s, %s means %s", async (earlier, asked, meant) => {
  expect(await after(earlier, asked)).toBe(meant);
});

test.each([
  "Do heat pumps lose their efficiency in winter?",
  "Is it safe to drink tap water in Lisbon?",
  "How long does it take to boil an egg?",
  "What is a heat pump and how does it work?",
  "Does remote work help if it is voluntary?",
  "What is the greenhouse effect?",
  "Who invented the telephone?",
  "And does Holm Hospital run trials?",
  "Offshore wind in Denmark",
])("%s stands alone", async (asked) => {
  expect(await after("Does Norvexa reduce attacks?", asked)).toBe(asked);
});
