import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { getPriority, setPriority } from "node:os";
import { expect, test } from "vitest";
import { served } from "../support/served.js";
import { libraryClient } from "../support/uploads.js";

const childrenOf = (pids) =>
  execFileSync("ps", ["-A", "-o", "pid=,ppid="], { encoding: "utf8" })
    .split("\n")
    .map((line) => line.trim().split(/\s+/).map(Number))
    .flatMap(([pid, parent]) => (pids.includes(parent) ? [pid] : []));

const FERRY = [["ferry.txt", "The ferry to Norholm leaves at seven."]];

test("work gives way to a server that itself runs at a low priority", async () => {
  const server = await served();
  const earlier = childrenOf([server.child.pid]);
  setPriority(server.child.pid, 17);
  const [document] = await libraryClient(server).add(FERRY);
  expect(document.status).toBe("completed");
  const started = childrenOf([server.child.pid]).filter((pid) => !earlier.includes(pid));
  expect(new Set(started.map((pid) => getPriority(pid)))).toEqual(new Set([19]));
});

test("the model that embeds an upload gives way to the one that embeds a query", async () => {
  const server = await served({ args: ["--require-models"] });
  const client = libraryClient(server);
  const models = () => childrenOf(childrenOf([server.child.pid]));
  await client.add(FERRY);
  await expect.poll(models, { timeout: 60_000 }).toHaveLength(1);
  const [indexing] = models();
  const byMeaning = async () => (await server.api("agents/default/semantic", { body: { query: "boat" } })).body.results;
  await expect.poll(byMeaning, { timeout: 60_000 }).toHaveLength(1);
  const [searching] = models().filter((pid) => pid !== indexing);
  expect(getPriority(indexing)).toBe(Math.min(19, getPriority(searching) + 5));
  const session = (pid) => readFileSync(`/proc/${pid}/autogroup`, "utf8").match(/nice (\d+)/)[1];
  if (existsSync("/proc/self/autogroup")) expect([indexing, searching].map(session)).toEqual(["5", "0"]);
});
