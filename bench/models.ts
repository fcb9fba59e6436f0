// Sets the models beside sentence-transformers, and the keyword indexes beside bm25s:
// npm run bench:models -- --data DIR [--venv DIR] [--part NAME]... [--scale N] [--dtype bfloat16]
import { readFileSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { packagePath } from "../lib/platform/package-files.js";
import { compareKeywords } from "./peers/compare-keywords.js";
import { compareModels } from "./peers/compare-models.js";
import { modelJob } from "./peers/model-jobs.js";
import { pythonWith } from "./python-environment.js";

const ROLES = ["embedder", "reranker", "entailer"] as const;
const PARTS: string[] = [...ROLES, "keywords"];

const { values } = parseArgs({
  options: {
    data: { type: "string", default: "../shared/data" },
    // Keeps the peers, for the next run. Those of the models take about 6 GB.
    venv: { type: "string" },
    part: { type: "string", multiple: true, default: PARTS },
    // Multiplies the models' inputs.
    scale: { type: "string", default: "1" },
    // The peer's precision.
    dtype: { type: "string", default: "float32" },
  },
});
const scale = Number(values.scale);
if (!values.part.every((part) => PARTS.includes(part))) throw new Error(`--part is one of ${PARTS.join(", ")}.`);
if (!(scale > 0)) throw new Error("--scale is a positive number.");

const roles = ROLES.filter((role) => values.part.includes(role));
// The data is read before the long install, so that a wrong folder is refused at once.
const jobs = await Promise.all(roles.map(async (role) => ({ role, job: await modelJob(role, values.data, scale) })));
const venv = values.venv ?? (await mkdtemp(join(tmpdir(), "research-bench-")));
try {
  const peers = [...(roles.length > 0 ? ["models"] : []), ...(values.part.includes("keywords") ? ["keywords"] : [])];
  const lists = peers.map((peer) => packagePath(`bench/peers/requirements-${peer}.txt`));
  const python = pythonWith(
    venv,
    lists.flatMap((list) => ["-r", list]),
  );
  const versions = lists.flatMap((list) => readFileSync(list, "utf8").trim().split("\n")).join(", ");
  console.log(`${cpus()[0]?.model}, 2 cores, Node ${process.version}, ${versions}`);
  for (const { role, job } of jobs) await compareModels(role, job, { python, dtype: values.dtype });
  if (values.part.includes("keywords")) await compareKeywords(values.data, python);
} finally {
  if (!values.venv) await rm(venv, { recursive: true, force: true });
}
