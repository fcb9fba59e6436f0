import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { Thread } from "../../lib/engines/ask/threads.js";
import { sha256 } from "../../lib/platform/hash.js";
import { FILES } from "../ask/support.js";
import { command } from "../support/command.js";
import { openAiServer } from "../support/openai-server.js";
import { scratch } from "../support/scratch.js";
import { served } from "../support/served.js";
import { promptOf } from "../support/stand-in.js";
import { collect, eventually } from "./runs-support.js";

const QUESTION = "When was Tarn Bridge opened?";
const cwd = scratch({
  "bridge.md": FILES["bridge.md"].replace("\n\n", "\n\n🌉 A picture.\n\n"),
  "ferry.md": FILES["ferry.md"],
});
const library = async (...args) => {
  const env = { RESEARCH_HOME: join(cwd, "home"), RESEARCH_NO_MODELS: "true" };
  const { code, stdout, stderr } = await command(["library", ...args, "--json"], { cwd, env });
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
};
await library("add", "bridge.md");
const server = await served({ cwd, cleanUp: afterAll });
const ask = (body, at = server) => collect(at.events("agents/default/ask", { body }));
const answerTo = async (question) => (await ask({ question })).at(-1).data;

test("steps come before tokens, and a citation leads to its passage", async () => {
  const events = await ask({ question: QUESTION });
  const names = events.map(({ name }) => name);
  expect(names.indexOf("stepStarted")).toBeLessThan(names.indexOf("token"));
  const done = events.at(-1).data;
  expect(done).toMatchObject({ type: "done", answered: true, answer: expect.stringContaining("1932") });
  expect(events.map(({ data }) => data.text ?? "").join("")).toBe(done.answer);
  const [{ documentId, chunkId, charStart, quote }] = done.citations;
  const { body } = await server.api(`documents/${documentId}/chunks?at=${charStart}`);
  const chunk = body.chunks.find((one) => one.chunkId === chunkId);
  expect(
    [...chunk.content]
      .slice(charStart - chunk.charStart)
      .join("")
      .startsWith(quote),
  ).toBe(true);
});

test("what is known to be wrong is a status, and not an event", async () => {
  const statusOf = async (name, body) => (await server.api(`agents/${name}/ask`, { body })).status;
  expect(await statusOf("none", { question: QUESTION })).toBe(404);
  expect(await statusOf("..%2Fx", { question: QUESTION })).toBe(400);
  for (const body of [{ question: " ? " }, { question: "why ".repeat(5000) }, { question: QUESTION, threadId: "\n" }])
    expect(await statusOf("default", body)).toBe(400);
});

test("leaving stops the model's request and frees the place, and a thread outlives its server", async () => {
  const threadId = (await ask({ question: "What colour was Tarn Bridge painted?" })).at(-1).data.threadId;
  const chat = await openAiServer(() => ({ fault: "hang" }));
  const env = {
    ...chat.env,
    RESEARCH_ENGINE: "openai",
    RESEARCH_MODEL: "some-model",
    RESEARCH_SERVER_MAX_QUESTIONS: "1",
  };
  const other = await served({ cwd, env });
  for (const count of [1, 2]) {
    const stop = new AbortController();
    const body = { question: "When was it opened?", threadId };
    // The place is free a moment after the model's request has ended.
    const askOnceFree = () =>
      collect(other.events("agents/default/ask", { body, signal: stop.signal })).catch(({ name, actual }) =>
        String(actual).includes("too-many-requests") ? askOnceFree() : name,
      );
    const asking = askOnceFree();
    await eventually(() => chat.requests.length).toBe(count);
    expect((await other.api("agents/default/ask", { body })).status).toBe(429);
    stop.abort();
    expect(await asking).toBe("AbortError");
    await eventually(() => chat.load.now).toBe(0);
    await new Promise((resolve) => setTimeout(resolve, 500));
    expect(chat.requests.length).toBe(count);
  }
  expect(promptOf(chat.requests[0])).toContain("What colour was Tarn Bridge painted?");
});

test("a thread that has no layout or sources opens whole, and a document's own mark is no citation", async () => {
  const { turn, threadId } = await answerTo(QUESTION);
  const [file] = readdirSync(join(cwd, "home/threads", sha256(threadId))).filter((name) => /^\d/.test(name));
  const { layout, surroundings, ...bare } = JSON.parse(
    readFileSync(join(cwd, "home/threads", sha256(threadId), file), "utf8"),
  );
  await new Thread(join(cwd, "home"), "a/b").append({ ...bare, thread_id: "a/b", answer: "“In 1932 [1].” [1] So." });
  expect((await server.api("threads")).body.threads).toContainEqual(expect.objectContaining({ threadId: "a/b" }));
  expect((await server.api("threads/a%2Fb")).body).toMatchObject({
    sources: [],
    turns: [{ lead: [], body: ["“In 1932 [1].” ", 1, " So."], citations: turn.citations }],
  });
  expect((await server.api("threads/a%2Fb", { method: "delete" })).status).toBe(200);
  expect((await server.api("threads/a%2Fb")).status).toBe(404);
});

test("a renamed library keeps its documents and threads, and leaves its old name free", async () => {
  const upload = (name, text) => {
    const body = new FormData();
    body.append("agentId", "first");
    body.append("files", new File([text], name));
    return server.api("documents/upload", { body });
  };
  const askOf = async (body) => (await collect(server.events("ask", { body }))).at(-1).data;
  const rename = async (from, agentId) =>
    (await server.api(`agents/${from}`, { method: "patch", body: { agentId } })).body;
  const [{ documentId }] = (await upload("mill.md", "Tarn Mill was built in 1871 [1]. It has 4 floors.")).body.files;
  expect((await rename("first", "second")).error.code).toBe("library-in-use");
  const question = "When was Tarn Mill built?";
  const { threadId, turn } = await askOf({ question, sources: ["library:first"] });
  expect(turn.body).toEqual([expect.stringContaining("1871 [1]"), 1]);
  await eventually(async () => (await rename("first", "default")).error.code).toBe("library-exists");
  expect(await rename("first", "second")).toEqual({ agentId: "second" });
  expect(readdirSync(join(cwd, "home/libraries")).filter((name) => /^first|partial/.test(name))).toEqual([]);
  expect((await server.api(`documents/${documentId}`)).body.agentId).toBe("second");
  expect((await askOf({ question, threadId })).answer).toContain("1871");

  await upload("dam.md", "Tarn Dam was built in 1955.");
  expect((await askOf({ question, sources: ["library:first"] })).answer).not.toContain("1871");
  expect((await server.api("agents/second", { method: "delete" })).status).toBe(200);
  expect((await server.api(`documents/${documentId}`)).status).toBe(404);
  expect((await server.api("ask", { body: { question, threadId } })).status).toBe(400);
  expect((await server.api("ask", { body: { question, sources: ["ferry.md"] } })).status).toBe(400);
});

test("an open library shows what was added and removed since, and says when it is empty", async () => {
  const fare = "What does a ferry ticket cost?";
  expect((await answerTo(fare)).answered).toBe(false);
  await library("add", "ferry.md");
  const [found, earlier] = [await answerTo(fare), await answerTo(QUESTION)];
  expect(found.answer).toContain("3 crowns");
  await server.api(`documents/${found.citations[0].documentId}`, { method: "delete" });
  expect((await answerTo(fare)).answered).toBe(false);
  await server.api(`documents/${earlier.citations[0].documentId}`, { method: "delete" });
  expect(await server.api("agents/default/ask", { body: { question: fare } })).toMatchObject({
    status: 400,
    body: { error: { message: expect.stringContaining("holds no documents") } },
  });
});
