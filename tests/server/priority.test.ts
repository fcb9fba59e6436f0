import { execFileSync } from "node:child_process";
import { getPriority, setPriority } from "node:os";
import { expect, test } from "vitest";
import { served } from "../support/served.js";
import { libraryClient } from "../support/uploads.js";

test("work gives way to a server that itself runs at a low priority", async () => {
  const server = await served();
  const children = () =>
    execFileSync("ps", ["-A", "-o", "pid=,ppid="], { encoding: "utf8" })
      .split("\n")
      .map((line) => line.trim().split(/\s+/).map(Number))
      .flatMap(([pid, parent]) => (parent === server.child.pid ? [pid] : []));
  const earlier = children();
  setPriority(server.child.pid, 17);
  const [document] = await libraryClient(server).add([["ferry.txt", "The ferry to Norholm leaves at seven."]]);
  expect(document.status).toBe("completed");
  const started = children().filter((pid) => !earlier.includes(pid));
  expect(new Set(started.map((pid) => getPriority(pid)))).toEqual(new Set([19]));
});
