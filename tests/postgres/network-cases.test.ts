import { expect, test } from "vitest";
import { searchCases } from "../../lib/network/knowledge/search-cases.js";
import { storeCase } from "../../lib/network/knowledge/store-case.js";
import { pastCase, runtimeWith } from "../network/diagnose/setting.js";
import { freshDatabase } from "../support/databases.js";

test("a case stored on one machine is found on another, and stored once", async () => {
  const env = { RESEARCH_DATABASE_URL: await freshDatabase() };
  const [here, there] = [runtimeWith({}, env), runtimeWith({}, env)];
  const past = pastCase("leaf1 cannot reach 10.2.0.10", "connectivity");
  expect(await searchCases(past.symptom, here)).toEqual([]);
  const { case_id } = await storeCase(past, here);
  expect(await storeCase(past, there)).toEqual({ case_id, added: false });
  expect(await searchCases("leaf2 cannot reach 10.2.0.10", there)).toMatchObject([
    { case_id, root_cause: past.root_cause },
  ]);
});
