import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { command } from "../support/command.js";
import { jsonLines, scratch } from "../support/scratch.js";
import { served, TOKEN } from "../support/served.js";
import { eventually, libraryClient } from "../support/uploads.js";

/** Does what a file's first word says, and logs that word. HOLD lasts while the file "hold" and the indexer do. */
const SCANNER = `word=$(head -c 4 "$2"); echo "$word" >> "$1"
case $word in
  VIRU) exit 1;;
  DOWN) exit 2;;
  ONCE) [ "$(grep -c ONCE "$1")" -gt 1 ] || exit 2;;
  KILL) kill -9 $PPID;;
  HOLD) while [ -e hold ] && kill -0 $PPID; do sleep 0.05; done;;
esac`;

function folderWith(server) {
  const settings = { server: { scan_command: 'sh scan.sh "scan log"', ...server } };
  return scratch({ "scan.sh": SCANNER, hold: "", "scan log": "", "research.config.yaml": JSON.stringify(settings) });
}
async function started(cwd, args = ["--no-models"]) {
  const server = await served({ cwd, args });
  return { ...server, ...libraryClient(server) };
}
const scans = (cwd, word) => readFileSync(join(cwd, "scan log"), "utf8").split(word).length - 1;
const stored = (cwd) => readdirSync(join(cwd, "home/uploads"), { recursive: true }).map(String);
const keptContent = (cwd) => stored(cwd).filter((name) => /partial|\/\d/.test(name));

test("a finding rejects a file at once, and a fault gets three tries", async () => {
  const cwd = folderWith({});
  const server = await started(cwd);
  const words = ["VIRU", "DOWN", "ONCE", "KILL", "FINE"];
  const added = await server.add(words.map((word) => [`${word}; touch x.txt`, `${word} gannets`]));
  expect(added.map(({ error }) => error?.code)).toEqual([
    "upload-rejected",
    "scan-failed",
    undefined,
    "process-ended",
    undefined,
  ]);
  expect(words.map((word) => scans(cwd, word))).toEqual([1, 3, 2, 3, 1]);
  expect(await server.found("default", "gannets")).toHaveLength(2);
  await expect.poll(() => keptContent(cwd), { timeout: 30_000 }).toEqual([]);
  expect(existsSync(join(cwd, "x.txt"))).toBe(false);
});

test("a scanner that cannot start lets nothing through", async () => {
  const server = await started(folderWith({ scan_command: "./no-such-scanner" }));
  expect(await server.add([["a.txt", "Gannets dive."]])).toMatchObject([{ error: { code: "scan-failed" }, chunks: 0 }]);
  const body = new FormData();
  body.append("file", new File(["Gannets dive."], "to-check.txt"));
  expect((await server.api("texts", { body })).body.error.code).toBe("scan-failed");
});

test("the command line and the API tell one status, and a library that is out of reach is told later", async () => {
  const cwd = folderWith({});
  const server = await started(cwd);
  const listed = async () => {
    const { stdout } = await command(["library", "list", "--json"], { cwd, env: { RESEARCH_HOME: join(cwd, "home") } });
    return JSON.parse(stdout);
  };
  mkdirSync(join(cwd, "home"), { recursive: true });
  symlinkSync(join(cwd, "drive"), join(cwd, "home/libraries"));
  const [early] = await server.add([["early.txt", "Gannets dive."]]);
  expect(early.status).toBe("failed");
  mkdirSync(join(cwd, "drive"));
  await expect.poll(() => keptContent(cwd)).toEqual([]);

  const [held] = await server.send([["held.txt", "HOLD terns"]]);
  await server.reaches(held, "processing");
  const statuses = Object.fromEntries((await listed()).map(({ id, status }) => [id, status]));
  expect(statuses).toEqual({ [early.documentId]: "failed", [held]: "processing" });
});

test("what was acknowledged finishes after a kill -9, and what was deleted stays gone", async () => {
  const cwd = folderWith({ max_waiting_uploads: 4 });
  const first = await started(cwd);
  const rows = Array.from({ length: 3000 }, (_, row) => ({ text: `Skua ${row}. ${"It flew far out. ".repeat(25)}` }));
  const [held, queued] = await first.send([
    ["held.txt", "HOLD terns"],
    ["queued.txt", "Queued terns"],
  ]);
  const [large] = await first.send([["large.txt", `HOLD ${"Petrels glide. ".repeat(80_000)}`]]);
  await eventually(() => scans(cwd, "HOLD") === 2);
  expect((await first.api(`documents/${queued}`)).body.status).toBe("queued");
  const refused = await first.upload(Array(2).fill(["more.txt", "More."]));
  expect([refused.status, refused.headers.has("retry-after")]).toEqual([429, true]);

  for (const id of [queued, held]) expect((await first.api(`documents/${id}`, { method: "delete" })).status).toBe(200);
  // It does not wait for the large file.
  expect(await first.add([["small.txt", "Small terns"]])).toMatchObject([{ status: "completed" }]);
  await first.api(`documents/${large}`, { method: "delete" });

  const [waiting] = await first.send([["waiting.txt", "HOLD auks"]]);
  const headers = { authorization: `Bearer ${TOKEN}`, "content-type": "multipart/form-data; boundary=b" };
  request(`${first.url}/api/v1/documents/upload`, { method: "POST", headers })
    .on("error", () => {})
    .write('--b\r\nContent-Disposition: form-data; name="files"; filename="half.txt"\r\n\r\nHalf');
  await eventually(() => stored(cwd).some((name) => name.startsWith("partial")));
  const [corpus] = await first.send([["rows.jsonl", jsonLines(rows)]]);
  await eventually(async () => (await first.api(`documents/${corpus}`)).body.chunks > 0);
  const [last] = await first.send([["last.txt", "Last auks"]], { agentId: "new" });
  await first.stop("SIGKILL");
  rmSync(join(cwd, "hold"));

  const second = await started(cwd);
  expect(await Promise.all([waiting, corpus, last].map(second.settled))).toMatchObject(
    [1, rows.length, 1].map((chunks) => ({ status: "completed", chunks })),
  );
  expect((await second.api("documents")).body.total).toBe(3);
  expect(await second.found("default", "terns petrels")).toMatchObject([{ metadata: { fileName: "small.txt" } }]);
  await expect.poll(() => keptContent(cwd), { timeout: 30_000 }).toEqual([]);
});

test("a file under which the server keeps dying is given up, and weights are the request's", async () => {
  const cwd = folderWith({});
  const first = await started(cwd);
  const [deadly] = await first.send([["deadly.txt", "HOLD"]]);
  await eventually(() => scans(cwd, "HOLD"));
  await first.stop("SIGKILL");
  const path = join(cwd, "home/uploads", stored(cwd).find((name) => name.endsWith("0.json")) ?? "");
  const tries = JSON.parse(readFileSync(path, "utf8"));
  expect(tries.begun).toBe(1);
  writeFileSync(path, JSON.stringify({ ...tries, begun: 10 }));

  const server = await started(cwd, []);
  expect((await server.settled(deadly)).error.code).toBe("process-ended");
  const [near, literal] = await server.add([
    ["a.txt", "A physician treats patients who are ill at the hospital."],
    ["b.txt", "The film club shows a cartoon with a robot, a pirate, a dragon and a doctor in a space race."],
  ]);
  const query = "Which doctor cures the sick in a clinic?";
  const best = async (weights) => (await server.found("default", query, { ...weights, enableReranking: false }))[0];
  const firsts = await Promise.all([best({ semanticWeight: 1 }), best({ keywordWeight: 1 })]);
  expect(firsts.map(({ documentId }) => documentId)).toEqual([near.documentId, literal.documentId]);
  const { body } = await server.api("agents/default/search/semantic", { body: { query } });
  expect(body.results[0].documentId).toBe(near.documentId);
});
