import { execFileSync, spawn } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { labUp } from "./lab.js";
import { TOPOLOGIES } from "./topologies.js";

const isAlive = (pid) => existsSync(`/proc/${pid}`) && !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));

test("the lab removes what it made, and ends only its own processes", async () => {
  const lab = await labUp(`tidy-${process.pid}`, TOPOLOGIES.pair, { netconf: true });
  const [program, ...words] = lab.enter;
  const visitor = spawn(program, [...words, "sleep", "300"]);
  onTestFinished(() => void visitor.kill());
  const own = String(execFileSync("ip", ["netns", "pids", lab.spaceOf("r1")]))
    .trim()
    .split("\n");
  const refusal = await labUp(lab.name, TOPOLOGIES.pair).catch(({ message }) => message);
  await lab.down();
  expect(refusal).toContain("already");
  expect(own.length).toBeGreaterThanOrEqual(7);
  await expect.poll(() => own.filter(isAlive)).toEqual([]);
  expect(isAlive(visitor.pid)).toBe(true);
  expect(readdirSync("/run/netns").filter((name) => name.startsWith(`${lab.name}.`))).toEqual([]);
  expect(existsSync(lab.folder)).toBe(false);
});
