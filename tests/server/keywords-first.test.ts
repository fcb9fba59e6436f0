import { expect, test } from "vitest";
import { KEYWORDS, open } from "../library/open.js";
import { gate } from "../support/gate.js";
import { openAiServer } from "../support/openai-server.js";
import { scratch } from "../support/scratch.js";
import { served } from "../support/served.js";
import { libraryClient } from "../support/uploads.js";

test("keywords find an upload at once, and its vectors outlast a kill, a new name and a service that refuses", async () => {
  const held = gate();
  let reply = () => held.opened;
  const embedder = await openAiServer(undefined, { embeddings: () => reply() });
  const setup = { args: [], cwd: scratch(), env: { ...embedder.env, RESEARCH_MODELS_EMBEDDER: "openai:words" } };
  const first = await served(setup);
  const [id] = await libraryClient(first).send([["ferry.txt", "The ferry leaves at seven."]], { agentId: "quay" });
  const { body } = await first.api("agents/quay/keyword", { body: { query: "ferry" } });
  expect(body.results).toMatchObject([{ documentId: id }]);
  expect((await first.api(`documents/${id}`)).body).toMatchObject({ status: "processing", foundBy: ["keywords"] });
  await first.stop("SIGKILL");
  held.open();

  const added = open(KEYWORDS, { home: `${setup.cwd}/home` });
  await added.add(scratch({ "tide.txt": "The tide turns at six." }));
  reply = () => ({ status: 401 });
  const second = await served(setup);
  const refused = await libraryClient(second).settled(id);
  expect(refused).toMatchObject({ status: "completed", foundBy: ["keywords"], error: { message: expect.any(String) } });

  reply = () => undefined;
  expect((await second.api("agents/quay", { method: "patch", body: { agentId: "pier" } })).status).toBe(200);
  await expect
    .poll(async () => (await second.api(`documents/${id}`)).body)
    .toMatchObject({ agentId: "pier", status: "completed", foundBy: ["keywords", "meaning"], error: null });
  await expect.poll(added.list).toMatchObject([{ embedder: "openai:words" }]);
});
