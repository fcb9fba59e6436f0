import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { scratch } from "../support/scratch.js";
import { netIn } from "./command.js";
import { labUp, until } from "./lab.js";
import { TOPOLOGIES } from "./topologies.js";

const lab = await labUp(`cases-${process.pid}`, TOPOLOGIES.pair);
afterAll(() => lab.down());

test("a second, similar fault finds the stored case and checks its layer first", async () => {
  const cwd = scratch();
  const diagnose = async (...args) => {
    const { code, json } = await netIn(lab, ["diagnose", ...args, "--json"], { cwd });
    expect(code).toBe(0);
    return json;
  };
  const { r1, r2 } = lab.routers;
  const withHole = async (router, { host }, ...args) => {
    await lab.configure(router, `ip route ${host}/32 blackhole`);
    await until("the host is lost", async () => !(await lab.pings(router, host)));
    const result = await diagnose(`${router} cannot reach ${host}`, ...args);
    await lab.configure(router, `no ip route ${host}/32 blackhole`);
    await lab.converged();
    return result;
  };

  const first = await withHole("r1", r2.lan);
  expect(first).toMatchObject({ root_cause: { device: "r1", kind: "blackhole" }, confirmed: true, similar_cases: [] });
  const { layer } = first.root_cause;
  expect(first.layer_order[0]).not.toBe(layer);

  const second = await withHole("r2", r1.lan, "--no-memory");
  expect(second).toMatchObject({
    root_cause: { device: "r2" },
    similar_cases: [{ case_id: first.case_id }],
    case_id: null,
  });
  expect([second.layer_order[0], second.checked[0].layer]).toEqual([layer, layer]);

  const firstCommand = ({ folder }) =>
    readFileSync(join(folder, "journal.jsonl"), "utf8")
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line))
      .find(({ kind }) => kind === "cli_show").request.command;
  expect([layer, firstCommand(first), firstCommand(second)]).toEqual([
    "L3",
    "show interface json",
    "show ip route json",
  ]);

  const mended = await diagnose(first.symptom);
  expect(mended).toMatchObject({ status: "no_fault", root_cause: null, similar_cases: [{ case_id: first.case_id }] });
  expect(await diagnose("r1的BGP邻居震荡")).toMatchObject({ similar_cases: [], layer_order: first.layer_order });
});
