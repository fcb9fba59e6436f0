import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { openFileStore } from "../../lib/jobs/schedule/file-store.js";
import { packagePath } from "../../lib/platform/package-files.js";
import { auditRun } from "../../lib/results/audit/audit-run.js";
import { scratch } from "../support/scratch.js";
import { served } from "../support/served.js";
import { collect, endOf, eventually, GOAL, pageServer, TEXT } from "./runs-support.js";

const [pages, inside] = [await pageServer(), await pageServer()];
const cwd = scratch({ "secret.md": TEXT, "out/notes/private.txt": "no run", "out/broken/audit_pack.json": "{" });
const out = join(cwd, "out");
const env = {
  RESEARCH_OUT: out,
  RESEARCH_ALLOW_HOSTS: pages.host,
  RESEARCH_SERVER_RUNS_AT_ONCE: "1",
  RESEARCH_SERVER_MAX_WAITING_RUNS: "1",
};
const server = await served({ cwd, env, cleanUp: afterAll });
const { api } = server;
const asking = (taskId, path = "/page", rest = {}) => ({
  body: { taskId, goal: GOAL, depth: "quick", sources: [pages.url + path], ...rest },
});
const post = (path) => api(path, { method: "post" });
const refusal = (status, code) => ({ status, body: { error: { code } } });

test("a run is followed to its end, passes its audit, and its stream can be rejoined", async () => {
  expect(await api("runs", asking("first"))).toMatchObject({ status: 202, body: { runId: "first", status: "queued" } });
  const events = await collect(server.events("runs/first/events"));
  expect(events.map(({ name }) => name)).toEqual(expect.arrayContaining(["started", "phaseStarted", "checkpoint"]));
  expect(events.map(({ id }) => Number(id))).toEqual(events.map((_, index) => index + 1));
  const { run } = events.at(-1).data;
  expect(run).toMatchObject({ status: "finished", goal: GOAL, answer: expect.any(String), error: null });
  expect((await api("runs/first")).body).toEqual(run);
  expect((await auditRun(join(out, "first"))).problems).toEqual([]);
  expect(JSON.stringify(events)).not.toContain(cwd);

  expect(await collect(server.events("runs/first/events", { headers: { "last-event-id": "3" } }))).toEqual(
    events.slice(3),
  );
  expect(await collect(server.events("runs/first/events?after=5"))).toEqual(events.slice(5));
  expect((await api("runs/first/events", { headers: { "last-event-id": "x" } })).status).toBe(400);
});

test("the same id returns the run, and with another question is a conflict", async () => {
  expect(await api("runs", asking("first"))).toMatchObject({ status: 202, body: { status: "finished" } });
  expect(pages.count("/page")).toBe(1);
  expect(await api("runs", asking("first", "/page", { goal: "Is it green?" }))).toMatchObject(
    refusal(409, "run-differs"),
  );
  expect((await post("runs/first/cancel")).body.status).toBe("finished");
});

test("a table of pages is given with its run, and one of a search service is refused", async () => {
  const body = { workflow: "table", questions: ["When did the Tarn Bridge open?"], each: "document" };
  await api("runs", { body: { ...body, taskId: "table", sources: [`${pages.url}/bridge`] } });
  const run = await endOf(server, "table");
  expect(run).toMatchObject({ workflow: "table", table: { rows: [{ cells: [{ short: "1932" }] }] } });
  expect((await api("runs/table")).body).toEqual(run);
  const refused = await api("runs", { body: { ...body, sources: ["wikipedia"] } });
  expect(refused.body.error).toMatchObject({ code: "source-unsupported" });
});

test("artifacts are the run's own files, and never a page", async () => {
  symlinkSync(join(cwd, "secret.md"), join(out, "first/link.md"));
  symlinkSync(cwd, join(out, "first/linked"));
  const { artifacts } = (await api("runs/first")).body;
  const fetched = (name) => api(`runs/first/artifacts/${encodeURIComponent(name)}`);
  const nested = artifacts.find((name) => name.startsWith("sources/"));
  expect((await fetched(nested)).body).toBe(readFileSync(join(out, "first", nested), "utf8"));
  expect((await fetched("final_report.md")).headers.get("content-type")).toBe("text/markdown; charset=utf-8");
  writeFileSync(join(out, "first/page.html"), "<script>alert(1)</script>");
  const { headers } = await fetched("page.html");
  expect(headers.get("content-disposition")).toMatch(/^attachment/);
  expect(headers.get("content-security-policy")).toContain("sandbox");
  for (const name of ["link.md", "linked/secret.md", "../../secret.md", join(cwd, "secret.md"), "sources", "a\0b"])
    expect(await fetched(name), name).toMatchObject(refusal(404, "not-found"));
  for (const path of ["notes/artifacts/private.txt", "..%2Fout%2Ffirst", ".server/artifacts/first.run.json", "a%00"])
    expect(await api(`runs/${path}`), path).toMatchObject(refusal(404, "run-missing"));
});

test("a folder that the command line made is listed, read, compared and kept from another question", async () => {
  cpSync(packagePath("tests/audit/format-1"), join(out, "older"), { recursive: true });
  mkdirSync(join(out, "empty"));
  const { runs } = (await api("runs")).body;
  expect(Object.fromEntries(runs.map(({ runId, status }) => [runId, status]))).toEqual({
    first: "finished",
    older: "finished",
    table: "finished",
    broken: "failed",
  });
  expect((await api("runs?status=finished&limit=1&page=2")).body).toMatchObject({
    total: 3,
    runs: [{ status: "finished" }],
  });
  expect((await endOf(server, "older")).artifacts).toContain("audit_pack.json");
  const word = await api("runs/older/export?format=docx");
  expect([word.body.slice(0, 2), word.headers.get("content-disposition")]).toEqual([
    "PK",
    expect.stringMatching(/^attachment; filename=".+\.docx"$/),
  ]);
  expect(await api("runs/older/export?format=odt")).toMatchObject({ status: 400 });
  expect(await api("runs/broken/export?format=zip")).toMatchObject({ body: { error: { code: "run-unfinished" } } });
  const altered = await api("runs/first/export?format=zip");
  expect(altered.body.error).toMatchObject({ code: "run-damaged", message: expect.not.stringContaining(out) });
  expect((await api("runs/older/diff?earlier=older")).body).toMatchObject({
    markdown: expect.stringContaining("0 new"),
    counts: { added: 0 },
  });
  expect(await api("runs/older/diff?earlier=none")).toMatchObject(refusal(404, "run-missing"));
  for (const id of ["older", "notes"]) {
    const reply = await api("runs", asking(id));
    expect(reply).toMatchObject(refusal(409, "run-differs"));
    expect(JSON.stringify(reply.body)).not.toMatch(/--|research-test/);
  }
});

test("runs wait up to a limit, and are cancelled and resumed", async () => {
  await api("runs", asking("held", "/held/a"));
  await api("runs", asking("waiting"));
  expect(await api("runs", asking("third"))).toMatchObject(refusal(429, "too-many-requests"));
  expect((await post("runs/waiting/cancel")).body.status).toBe("cancelled");
  await eventually(() => pages.count("/held/a")).toBe(1);
  expect((await api("runs/held")).body.status).toBe("running");
  expect(await api("runs/held/diff?earlier=older")).toMatchObject(refusal(409, "run-unfinished"));
  await post("runs/held/cancel");
  expect((await endOf(server, "held")).status).toBe("cancelled");
  pages.release("a");
  expect((await post("runs/held/resume")).status).toBe(202);
  expect((await endOf(server, "held")).status).toBe("finished");
});

test.each([
  [
    "verify",
    { claims: ["The Tarn Bridge opened in 1932.", "The Tarn Bridge did not open in 1932.", "Owls hunt mice."] },
    "verified_claims.jsonl",
    {
      claims: [
        { result: "correct" },
        { result: "wrong", correction: expect.stringContaining("opened in 1932") },
        { result: "not_found" },
      ],
    },
  ],
  ["ask", { question: "When did the Tarn Bridge open?" }, "answer.md", { answer: expect.stringContaining("1932") }],
])("%s runs too", async (workflow, input, file, found) => {
  const { body } = await api("runs", { body: { workflow, ...input, sources: [`${pages.url}/page`] } });
  expect(await endOf(server, body.runId)).toMatchObject({
    workflow,
    status: "finished",
    artifacts: expect.arrayContaining([file]),
    ...found,
  });
});

test("a path, a private address or a missing token starts nothing", async () => {
  const { total } = (await api("runs")).body;
  for (const source of ["secret.md", cwd, `${inside.url}/page`])
    expect(await api("runs", asking("bad", "", { sources: [source] }))).toMatchObject(refusal(400, "input-invalid"));
  const headers = { authorization: "" };
  expect((await api("runs", { ...asking("bad"), headers })).status).toBe(401);
  for (const path of ["", "/first", "/first/events", "/first/artifacts/final_report.md"])
    expect((await api(`runs${path}`, { headers })).status).toBe(401);
  expect((await api("runs")).body.total).toBe(total);
});

test("a redirect to a private address fails the run, and reaches nothing", async () => {
  await api("runs", asking("redirected", `/go?${inside.url}/page`));
  expect(await endOf(server, "redirected")).toMatchObject({ status: "failed", error: { code: "fetch-refused" } });
  expect(inside.count("/page")).toBe(0);
});

test("a finished run is asked, and followed up with an edited plan", async () => {
  await api("runs", asking("asked"));
  await endOf(server, "asked");
  const done = (await collect(server.events("runs/asked/ask", { body: { question: "When was it opened?" } }))).at(-1);
  expect(done.data).toMatchObject({
    answer: expect.stringContaining("1932"),
    citations: expect.arrayContaining([expect.objectContaining({ url: `${pages.url}/page`, publishedAt: null })]),
  });
  expect(await api("runs/nothing/ask", { body: { question: "Why?" } })).toMatchObject(refusal(404, "run-missing"));

  const request = { goal: "And when was it opened?", follow: "asked", depth: "quick" };
  const { plan, resolved_goal } = (await api("plans", { body: request })).body;
  expect(resolved_goal).toBe("When was Tarn Bridge opened?");
  plan.sub_questions[0].searches.push({ query: "Tarn Bridge opening year" });
  expect((await api("runs", { body: { ...request, plan, taskId: "further" } })).status).toBe(202);
  expect((await endOf(server, "further")).answer).toContain("1932");
  expect(readFileSync(join(out, "further/search_log.jsonl"), "utf8")).toContain("Tarn Bridge opening year");
  expect(await api("runs", { body: { ...request, follow: "nothing" } })).toMatchObject(refusal(404, "run-missing"));
  expect((await api("runs", { body: { ...request, follow: join(out, "asked") } })).status).toBe(400);
});

test("a repeat with an Idempotency-Key gets its run as it stands, and another body another run", async () => {
  const send = (key, rest = {}) =>
    api("runs", { ...asking(undefined, "/held/key", rest), headers: { "idempotency-key": key } });
  const [first, twin] = await Promise.all([send("k"), send("k")]);
  const { runId } = first.body;
  expect(twin).toMatchObject({ status: 202, body: { runId } });
  const changed = (await send("k", { goal: "Is it green?" })).body;
  expect(changed.goal).toBe("Is it green?");
  expect(changed.runId).not.toBe(runId);
  expect((await api(`runs/${changed.runId}`, { method: "delete" })).status).toBe(200);
  await post(`runs/${runId}/cancel`);
  expect((await send("k")).body).toMatchObject({ runId, status: "cancelled" });
  expect(await send("k".repeat(256))).toMatchObject(refusal(400, "input-invalid"));
});

test("a run is renamed outside its folder, and deleted with all that the server keeps of it", async () => {
  cpSync(packagePath("tests/audit/format-1"), join(out, "named"), { recursive: true });
  const rename = (name) => api("runs/named", { method: "patch", body: { name } });
  expect((await rename(" 橋の\n調査 ")).body).toMatchObject({ runId: "named", name: "橋の 調査" });
  expect((await api("runs")).body.runs).toContainEqual(expect.objectContaining({ name: "橋の 調査" }));
  expect((await auditRun(join(out, "named"))).problems).toEqual([]);
  expect(await rename("x".repeat(201))).toMatchObject(refusal(400, "input-invalid"));
  expect((await rename(" ")).body.name).toBeNull();

  await api("runs", asking("active", "/held/active"));
  await eventually(() => pages.count("/held/active")).toBe(1);
  for (const id of ["named", "active"]) {
    expect((await api(`runs/${id}`, { method: "delete" })).body).toEqual({ runId: id, deleted: true });
    expect(await api(`runs/${id}`)).toMatchObject(refusal(404, "run-missing"));
  }
  const left = [...readdirSync(out), ...readdirSync(join(out, ".server"))];
  expect(left.filter((name) => /^(named|active)|partial$/.test(name))).toEqual([]);
});

test("no folder but a run's is deleted, and no run that a schedule needs", async () => {
  const remove = (id) => api(`runs/${id}`, { method: "delete" });
  const files = ["survey/answer.json", "diary/journal.jsonl"];
  for (const file of files) {
    mkdirSync(dirname(join(out, file)));
    writeFileSync(join(out, file), '{"mine": true}\n');
    expect(await remove(dirname(file))).toMatchObject(refusal(409, "run-unrecognised"));
  }
  cpSync(packagePath("tests/audit/format-1"), join(out, "latest"), { recursive: true });
  const previous = { task_id: "latest", question: "q", answer_sha256: "a", negative: false };
  const store = await openFileStore(out, "night");
  await store.withTurn(({ state, save }) => {
    state.entries.bridge = { started_at: null, open: null, held: false, previous, runs: [] };
    return save();
  });
  await store.close();
  expect((await remove("latest")).body.error).toMatchObject({
    code: "run-needed",
    message: 'The schedule "night" compares its next run with this one.',
  });
  for (const id of ["notes", "_schedules", ".server", "..%2Fout"])
    expect(await remove(id), id).toMatchObject(refusal(404, "run-missing"));
  for (const file of [...files, "notes/private.txt", "latest/audit_pack.json"])
    expect(existsSync(join(out, file)), file).toBe(true);
});
