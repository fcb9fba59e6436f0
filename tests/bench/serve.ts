// Searches and /healthz with and without a large upload, beside a release's:
// npm run bench:serve -- --data DIR [--release FOLDER] [--no-models] [--megabytes 50]
// [--seconds 60], the longest wait for the upload to be found [--baseline-seconds 15], the length of the other phases

import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { treeMegabytes } from "../../bench/measure.js";
import { buildsOf, serveBuild, THIS_BUILD } from "../../bench/served-build.js";
import { eventually, libraryClient } from "../support/uploads.js";
import { newsIn, rowsOf } from "./news.js";

const CLIENTS = 20;
const LAST_WORD = "quillfeather";
/** A prime, so that a side which gets through few queries still asks about every article. */
const STRIDE = 97;
const { values } = parseArgs({
  options: {
    data: { type: "string", default: "../shared/data" },
    release: { type: "string" },
    "no-models": { type: "boolean", default: false },
    seconds: { type: "string", default: "60" },
    "baseline-seconds": { type: "string", default: "15" },
    megabytes: { type: "string", default: "50" },
  },
});

/** Every paragraph is numbered, so that no chunk's vector is known from an earlier one. */
function largeText(bytes) {
  const paragraphs = newsIn(values.data).flatMap(({ text }) => text.split(/\n+/));
  const ending = Buffer.from(`\n\nThe last word is ${LAST_WORD}.\n`);
  const text = Buffer.alloc(bytes - ending.length, " ");
  for (let number = 0, at = 0; at < text.length - 4; number++)
    at += text.write(`Note ${number}. ${paragraphs[number % paragraphs.length]}\n\n`, at);
  return Buffer.concat([text, ending]);
}

const queries = rowsOf(join(values.data, "retrieval/xquad-en/queries.jsonl")).map(({ text }) => text);
const corpus = rowsOf(join(values.data, "retrieval/xquad-en/corpus.jsonl"));
const upload = largeText(Number(values.megabytes) * 2 ** 20);
const tenths = (value) => Math.round(value * 10) / 10;
const at = (times, share) => Math.round(times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1]);

/** The clients search until `work` ends, and their last searches count too. */
async function underLoad({ pid, search, probe }, work) {
  const [searches, health] = [[], []];
  let [errors, megabytes, isOver] = [0, 0, false];
  const onProbe = ({ ms, isWell }) => (isWell ? health.push(ms) : errors++);
  probe.on("message", onProbe);
  const started = performance.now();
  const timeSearch = async () => {
    const sent = performance.now();
    await search();
    searches.push(performance.now() - sent);
  };
  const sample = async () => {
    megabytes = Math.max(megabytes, Math.round(await treeMegabytes(pid)));
    if (!isOver) await sleep(500);
  };
  const loops = [sample, ...Array(CLIENTS).fill(timeSearch)].map(async (step) => {
    while (!isOver) await step().catch((error) => errors++ || console.error(error));
  });
  const outcome = await work().finally(() => {
    isOver = true;
  });
  await Promise.all(loops);
  probe.off("message", onProbe);
  const perSecond = tenths((1000 * searches.length) / (performance.now() - started));
  const times = { p50: at(searches, 0.5), p99: at(searches, 0.99), healthzP99: at(health, 0.99) };
  return { perSecond, ...times, errors, megabytes, ...outcome };
}

async function phasesOf(server, probe, options) {
  const client = libraryClient(server);
  const find = async (path, query) => {
    const { status, body } = await server.api(`agents/default/${path}`, { body: { query, ...options } });
    if (status !== 200) throw new Error(body.error.message);
    return body;
  };
  const [seeded] = await client.add([["corpus.jsonl", corpus.map((row) => JSON.stringify(row)).join("\n")]]);
  if (seeded.error) throw new Error(seeded.error.message);
  // A library that lacks vectors says so.
  await eventually(async () => (await find("search", "Which of them came first?")).notices.length === 0);

  let asked = 0;
  // No query comes twice, since the models remember their answers.
  const search = () =>
    find("search", `${queries[(asked * STRIDE) % queries.length]} ${Math.floor(asked++ / queries.length) || ""}`);
  const load = { pid: server.pid, search, probe };
  const pause = () => sleep(Number(values["baseline-seconds"]) * 1000, {});
  const idle = await underLoad(load, pause);

  let id = "";
  const progress = async () => ({ progress: (await server.api(`documents/${id}`)).body.progress });
  const uploading = await underLoad(load, async () => {
    const started = performance.now();
    const seconds = () => tenths((performance.now() - started) / 1000);
    [id] = await client.send([["large.txt", upload]]);
    for (; seconds() < Number(values.seconds); await sleep(500))
      if ((await find("keyword", LAST_WORD)).results.length > 0) return { foundAfterSeconds: seconds() };
    return { foundAfterSeconds: null, ...(await progress()) };
  });
  const found = uploading.foundAfterSeconds && (await underLoad(load, () => pause().then(progress)));
  return { "no upload": idle, upload: uploading, ...(found && { "once found": found }) };
}

const sides = {};
for (const [name, main] of buildsOf(values.release)) {
  const home = await mkdtemp(join(tmpdir(), "research-bench-"));
  const server = await serveBuild(main, home, [values["no-models"] ? "--no-models" : "--require-models"]);
  const probe = fork(new URL("health-probe.ts", import.meta.url), [`${server.url}/healthz`]);
  try {
    await once(probe, "message");
    // The release never waits for an upload, and refuses the field.
    sides[name] = await phasesOf(server, probe, name === THIS_BUILD ? { wait: false } : {});
    console.log(name);
    console.table(sides[name]);
  } finally {
    probe.kill();
    await server.stop();
    await rm(home, { recursive: true, force: true });
  }
}
for (const [phase, { perSecond }] of sides.release ? Object.entries(sides[THIS_BUILD]) : []) {
  const baseline = sides.release[phase] ?? sides.release.upload;
  console.log(`${phase}: ${tenths(perSecond / baseline.perSecond)} times the release's searches a second`);
}
