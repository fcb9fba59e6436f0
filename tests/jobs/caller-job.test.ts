import { join } from "node:path";
import { expect, test } from "vitest";
import { resolveSettings, shapingSettings } from "../../lib/platform/settings/resolve-settings.js";
import { openWeb } from "../../lib/retrieval/services/open-web.js";
import { callerJob } from "../../server/callers/caller-job.js";
import { callersRequest } from "../../server/callers/callers-request.js";
import { offeredSources } from "../../server/search/offered-sources.js";
import { GOAL, pageServer } from "../server/runs-support.js";
import { scratch } from "../support/scratch.js";

const runtimeWith = (values = {}) => ({
  settings: resolveSettings([{ origin: "the test", values: { home: scratch(), ...values } }]),
  env: {},
  signal: new AbortController().signal,
  emit() {},
});
const runtime = runtimeWith();
const numbered = (word, length) => Array.from({ length }, (_, at) => `${word} ${at}`);

test.each([
  ...["package.json", ".", "/etc", "~/x", "./arxiv", "arxiv,package.json", '["package.json"]', "file:///etc/hosts"],
  ...["library:../x", "library:", "library:none", "configured:1", "tavily", "https://", "https://me:word@example.org/"],
  ...[
    "http://127.0.0.1/",
    "http://0x7f.1/",
    "http://[::1]/",
    "http://a.localhost/",
    "http://10.1.2.3/",
    " HTTP://LOCALHOST",
  ],
])("the source %s is refused", async (source) => {
  await expect(callerJob({ goal: GOAL, sources: [source] }, runtime)).rejects.toMatchObject({ code: "input-invalid" });
});

test.each([
  { lang: "../../x" },
  { taskId: "../x" },
  { taskId: " " },
  { taskId: "橋".repeat(80) },
  { since: "soon" },
  { goal: "?" },
  { goal: undefined },
  { question: "Why?" },
  { workflow: "verify" },
  { goal: "Why? ".repeat(201) },
  { focus: "Why? ".repeat(201) },
  { plan: { sub_questions: [{ question: "Is the bridge safe?", claim: "Gulls nest on towers." }] } },
  { workflow: "verify", claims: ["So. ".repeat(251)] },
  { workflow: "verify", document: { name: "a.md", text: "# A heading\n\nAnd a question?" } },
  { workflow: "verify", document: { name: "a.md", text: "Gulls nest. ".repeat(50_000) } },
  { workflow: "verify", document: { name: "a.md", text: "Gulls nest on towers." }, claims: ["Terns do not."] },
  { workflow: "table", questions: ["Who?"], each: "document" },
  { workflow: "table", questions: numbered("Question", 50), each: numbered("Row", 401) },
])("the request %# is refused in words for a caller", async (body) => {
  const { exitCode, message, hint } = await callerJob({ goal: GOAL, ...body }, runtime).catch((error) => error);
  expect(exitCode).toBe(2);
  expect(message + hint).not.toMatch(/--|docs\//);
});

test("a URL stays one source, a claim is never a file, and each request is a new run", async () => {
  const body = { workflow: "verify", claims: ["See package.json"], sources: ["https://example.org/a, package.json"] };
  const job = await callerJob(body, runtime);
  expect(job).toMatchObject({ input: { claims: body.claims }, settings: { sources: body.sources } });
  expect((await callerJob(body, runtime)).task_id).not.toBe(job.task_id);
});

test("a caller's URL gets no trust at fetch time, even by a redirect to the operator's own source", async () => {
  const [own, open] = [await pageServer(), await pageServer()];
  const operator = { sources: [`${own.url}/page`], allow_hosts: [open.host] };
  const read = async (sources) => {
    const job = await callerJob({ goal: GOAL, sources }, runtimeWith(operator));
    const running = runtimeWith({ ...operator, ...job.settings });
    expect(shapingSettings(running.settings)).not.toHaveProperty("fetch");
    const web = await openWeb(running.settings.sources, running, GOAL);
    await web.close();
    return web.pages.length;
  };
  expect(await read(undefined)).toBe(1);
  expect(await read([`${own.url}/page`, `${open.url}/page`])).toBe(2);
  await expect(read([`${own.url}/page`, `${open.url}/go?${own.url}/other`])).rejects.toMatchObject({
    code: "fetch-refused",
  });
  expect(own.count("/other")).toBe(0);
});

test("the operator's sources are offered, named and given back with no path", async () => {
  const root = scratch({ "notes/a.md": "A note." });
  const sources = [join(root, "gone"), "library:none", join(root, "notes"), "https://example.org/?key=word", "arxiv"];
  const own = runtimeWith({ sources });
  expect((await offeredSources(own)).filter(({ chosen }) => chosen)).toMatchObject([
    { source: "configured:1", kind: "missing", name: "gone" },
    { source: "configured:3", kind: "folder", name: "notes" },
    { source: "configured:4", kind: "page", name: "example.org" },
    { source: "arxiv", kind: "service", name: "arXiv" },
  ]);
  const document = { name: "memo", text: "Gulls nest on the tower each May." };
  const body = { workflow: "verify", document, sources: ["configured:3", "configured:4"], depth: "quick" };
  const job = await callerJob(body, own);
  expect(job.settings.sources).toEqual(sources.slice(2, 4));
  expect(callersRequest(job, own.settings)).toMatchObject(body);
  expect(callersRequest(job, runtime.settings).sources).toEqual([sources[3]]);
  await expect(callerJob({ goal: GOAL, sources: ["configured:1"] }, own)).rejects.toMatchObject({
    code: "source-missing",
    message: expect.not.stringContaining(root),
  });
});

test("with none configured the default services are chosen, and offline there is nothing to offer or to run on", async () => {
  const chosen = (await offeredSources(runtime)).filter(({ chosen }) => chosen === "default");
  expect(chosen.map(({ name }) => name)).toEqual(["Wikipedia", "OpenAlex", "arXiv"]);
  const offline = runtimeWith({ offline: true });
  expect(await offeredSources(offline)).toEqual([]);
  await expect(callerJob({ goal: GOAL }, offline)).rejects.toMatchObject({ code: "source-missing" });
});
