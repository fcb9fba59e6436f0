import { expect, test } from "vitest";
import { freshDatabase } from "../support/databases.js";
import { jsonLines } from "../support/scratch.js";
import { served } from "../support/served.js";
import { libraryClient } from "../support/uploads.js";

test("what one server is sent, another on the same database lists, searches and deletes", async () => {
  const url = await freshDatabase();
  const [one, other] = await Promise.all(
    ["one", "other"].map((name) => served({ env: { RESEARCH_DATABASE_URL: url, RESEARCH_MACHINE: name } })),
  );
  const { found } = libraryClient(other);
  expect(await found("default", "kelp")).toEqual([]);
  const corpus = jsonLines([{ text: "Otters eat urchins." }, { text: "Urchins eat kelp." }]);
  const files = [corpus, corpus, "not JSON"].map((text) => ["rows.jsonl", text]);
  const [first, second, broken] = await libraryClient(one).add(files, { agentId: "reef" });
  expect(broken.status).toBe("failed");

  expect((await other.api("documents?agentId=reef")).body.total).toBe(3);
  const { chunks } = (await other.api(`documents/${first.documentId}/chunks`)).body;
  expect(chunks.map(({ content }) => content)).toEqual(["Otters eat urchins.", "Urchins eat kelp."]);
  expect((await other.api(`documents/${first.documentId}`, { method: "delete" })).status).toBe(200);
  expect(await found("reef", "kelp")).toMatchObject([{ documentId: second.documentId }]);
  expect((await one.api(`documents/${first.documentId}`)).status).toBe(404);
});
