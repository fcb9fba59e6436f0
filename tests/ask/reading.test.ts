import { expect, test } from "vitest";
import { open } from "./support.js";

const files = {
  "alder.md": "# Project Alder\n\nProject Alder is led by the harbour engineer. The budget is 410,000 crowns.\n",
  "birch.md": "# Project Birch\n\nProject Birch replaces the ferry ramp. The budget is 95,000 crowns.\n",
};

test("a follow-up with no pronoun keeps its subject, and what the files do not say is declined", async () => {
  const { ask } = await open({ files, no_models: false });
  const { thread_id: threadId } = await ask("Who leads Project Alder?");
  expect((await ask("What is the budget?", { threadId })).conclusion).toMatchObject({
    short: "410,000 crowns",
    alternatives: [],
  });
  for (const question of [
    "When does Project Alder end?",
    "How many people work on Project Birch?",
    "Is Project Birch insured?",
  ])
    expect(await ask(question)).toMatchObject({ answered: false, citations: [], conclusion: { strength: "none" } });
});

test("two questions at once get a conclusion each", async () => {
  const { ask } = await open({ files, no_models: false });
  const { conclusion } = await ask("What is the budget of Project Birch? Does Project Birch replace the ferry ramp?");
  expect(conclusion.parts).toMatchObject([{ short: "95,000 crowns" }, { verdict: "yes" }]);
});
