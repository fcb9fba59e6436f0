import { expect, test } from "vitest";
import { resolveFollowUp } from "../../lib/engines/ask/local/follow-up.js";
import { open, withWrittenAnswers } from "./support.js";

const quotes = ({ citations }) => citations.map(({ quote }) => quote);

test.each([true, false])("it quotes, follows a thread and declines, with no_models %s", async (no_models) => {
  const { ask } = await open({ no_models });
  const first = await ask("When was Tarn Bridge opened?");
  expect(first.answer).toMatch(
    /^“Tarn Bridge opened in 1932\.” \[1\].*\n\nConclusion: 1932\. According to .*bridge\.md \[1\]\.$/s,
  );
  expect(first.conclusion).toMatchObject({ kind: "fact", short: "1932", strength: "stated" });
  const [second, absent] = await Promise.all([
    ask("How many lorries does it carry?", { threadId: first.thread_id }),
    ask("Who discovered penicillin?"),
  ]);
  expect(second.resolved_question).toBe("How many lorries does Tarn Bridge carry?");
  expect(quotes(second)).toContain("Tarn Bridge carries 4,000 lorries a day.");
  expect(second.citations.length).toBeLessThanOrEqual(2);
  expect(absent).toMatchObject({ answered: false, citations: [], answer: "I cannot answer this from the documents." });
});

test.each([
  [
    "渡し船は毎時一便で運航している。渡し船の運賃は三百円である。",
    "渡し船の運賃はいくらですか？",
    "「渡し船の運賃は三百円である。」",
    "火星の衛星はいくつ？",
    "答えられません",
  ],
  [
    "渡轮每小时一班。渡轮的票价是三十元。",
    "渡轮的票价是多少？",
    "“渡轮的票价是三十元。”",
    "火星有几颗卫星？",
    "无法回答",
  ],
])("it answers from %s in its language", async (text, question, quote, absent, refusal) => {
  const { ask } = await open({ files: { "a.txt": text } });
  expect((await ask(question)).answer).toContain(quote);
  expect((await ask(absent)).answer).toContain(refusal);
});

test.each([
  [
    "Acknowledgements\n\nThis research was supported by the harbour fund.",
    "Who supported the research?",
    "This research was supported by the harbour fund.",
  ],
  [
    "The paint cuts costs by 70 percent. A tin of the paint costs 14 crowns.",
    "What does the paint cost?",
    "A tin of the paint costs 14 crowns.",
  ],
])("from %j, the answer to %s is the sentence that states it", async (text, question, quote) => {
  const { answer, citations } = await (await open({ files: { "a.txt": text } })).ask(question);
  expect(citations[0].quote).toBe(quote);
  expect(answer).not.toContain("Acknowledgements");
});

test("a copy of the best sentence is left out, and its denial is not", async () => {
  const claim = "The new ferry route raised the number of trips by older people";
  const { ask } = await open({
    files: { "a.txt": `${claim}.`, "b.txt": `${claim}!`, "c.txt": `${claim.replace("raised", "has not raised")}.` },
  });
  const found = quotes(await ask("Has the new ferry route raised the number of trips?"));
  expect(found.map((quote) => quote.includes(" not ")).sort()).toEqual([false, true]);
});

test.each([
  ["What does Solvane do?", "How much does it cost?", "How much does Solvane cost?"],
  ["When does the harbour ferry sail?", "What is its fare?", "What is the harbour ferry's fare?"],
  ["What are heat pumps?", "Do they work in winter?", "Do heat pumps work in winter?"],
  ["How much barley does the mill grind?", "Who owns it?", "Who owns the mill?"],
  ["When was the old mill restored?", "Who owns it?", "Who owns the old mill?"],
  ["Who built Tarn Bridge?", "Where was she born?", "Where was Lady Example born?"],
  ["Who leads Project Alder?", "What is the budget?", "What is the budget? (Project Alder)"],
  ["Who leads Project Alder?", "What is the budget of the school?", "What is the budget of the school?"],
  ["Did fares rise?", "Who decided that?", "Who decided that? (fares rise)"],
  ["Did fares rise?", "Why?", "Why? (fares rise)"],
  ["What does Solvane do?", "And the price?", "And the price? (Solvane)"],
  ["How long is the coast of Chile?", "What about Norway?", "How long is the coast of Norway?"],
  ["のりあい号はいつ始まった？", "その運賃はいくら？", "のりあい号の運賃はいくら？"],
  ["渡轮是什么时候开通的？", "它的票价是多少？", "渡轮的票价是多少？"],
  ["What does Solvane do?", "Which study found that fares rose?", "Which study found that fares rose?"],
  ["What does Solvane do?", "When was Paris founded and who ruled it?", "When was Paris founded and who ruled it?"],
  ["What does Solvane do?", "Is there a ferry?", "Is there a ferry?"],
])("after %s, %s means %s", async (earlier, asked, meant) => {
  const turn = { resolved_question: earlier, citations: [{ quote: "Tarn Bridge was built by Lady Example." }] };
  expect(resolveFollowUp(asked, [turn])).toBe(meant);
});

test.each([
  [" ?! ", "input-invalid"],
  ["why ".repeat(600), "input-too-large"],
])("a bad question is refused (%#)", async (question, code) => {
  await expect((await open()).ask(question)).rejects.toMatchObject({ code });
});

test("the entailer lets a chat model's paraphrase by, and not one that says something else", async () => {
  const ask = await withWrittenAnswers({ no_models: false });
  const { answer, withheld } = await ask(
    "When was Tarn Bridge opened?",
    "The opening of Tarn Bridge took place in 1932 [@1932]. Tarn Bridge was painted red after the flood [@1932].\nCONCLUSION: In 1932 [@1932].",
  );
  expect(answer).toMatch(
    /^The opening of Tarn Bridge took place in 1932 \[1\]\. “.*It was painted green after the flood\.” \[2\].*Conclusion: In 1932 \[1\]\.$/s,
  );
  expect(withheld).toBe(1);
});
