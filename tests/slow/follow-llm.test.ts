import { expect, test } from "vitest";
import { replayRun } from "../../workflows/research/replay-run.js";
import { changing } from "../llm/steps-support.js";
import { anthropicServer } from "../support/anthropic-server.js";
import { DENIALS, follow, REPORTS } from "../support/series.js";
import { simulatedModel } from "../support/simulated-model.js";

const withModel = async (previous, documents, script = simulatedModel) =>
  follow(previous, documents, { engine: "claude" }, { env: (await anthropicServer(script)).env });

test("a chat model's rewording of the headline claim is no news, and new documents are", async () => {
  const first = await withModel(null, REPORTS);
  const { statement } = first.headline;
  const reworded = "Norvexa does reduce migraine attacks.";
  const rewording = changing({
    scope: (reply) => ({ json: { ...reply, goal_claim: reworded } }),
  });
  const second = await withModel(first.folder, REPORTS, rewording);
  expect((await withModel(undefined, REPORTS, rewording)).headline.statement).toBe(reworded);
  expect(second.text("scope.json")).not.toContain(reworded);
  expect(second.claims.filter(({ headline }) => headline)).toMatchObject([{ statement }]);
  expect(second.result.changes?.changed).toBe(false);

  const third = await withModel(second.folder, [...REPORTS, ...DENIALS]);
  expect(third.result.changes).toMatchObject({
    changed: true,
    markdown: expect.stringContaining("The answer has changed"),
  });
  expect(third.rows("failures")).toEqual([]);
  expect((await replayRun(third.folder)).problems).toEqual([]);
});
