import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { findDevice, readInventory } from "../../../lib/network/devices/inventory.js";

const folder = mkdtempSync(join(tmpdir(), "inventory-"));
afterAll(() => rmSync(folder, { recursive: true }));
function read(text) {
  writeFileSync(join(folder, "inventory.yaml"), text);
  return readInventory(join(folder, "inventory.yaml"));
}
const ONE = "devices:\n  - name: r1\n    host: 192.0.2.1\n    platform: frr\n    username: ops\n";

test("paths start at the file, names keep their spelling, and merged fields give way", async () => {
  const inventory = await read(
    "\uFEFFdevices:\r\n- &base {name: 007, host: '2001:db8::1', platform: FRR, username: ops, key_file: keys/a}\r\n" +
      "- {name: b, key_file: ~/k, <<: *base, port: '2222', netconf_port: 830}\r\n",
  );
  const base = { host: "2001:db8::1", platform: "frr", username: "ops" };
  expect(inventory).toEqual({
    known_hosts: join(homedir(), ".ssh/known_hosts"),
    devices: [
      { ...base, name: "007", port: 22, key_file: join(folder, "keys/a") },
      { ...base, name: "b", port: 2222, netconf_port: 830, key_file: join(homedir(), "k") },
    ],
  });
});

test.each([
  [`${ONE}    keyfile: k\n`, /line 6: "keyfile" is not a field.*mean key_file/],
  [`${ONE}known_host: k\n`, /line 6.*mean known_hosts/],
  [`${ONE}    port: 70000\n`, /line 6: port must be/],
  [`${ONE}    password: hunter2\n`, /line 6.*password_env/],
  [`${ONE}    password_env: hunter2!\n`, /line 6: password_env must be/],
  [`${ONE}    name: r2\n`, /line 6/],
  [ONE.replace("frr", "nxos"), /line 4.*frr, ios, eos, junos/],
  [ONE.replace("2.1", "2.1:22"), /line 3: host must be/],
  [ONE.replace("    username: ops\n", ""), /line 2: The device has no username/],
  [ONE + ONE.slice(9).replace("r1", "R1"), /line 6: R1 is listed twice/],
  ["devices:\n- &a {<<: *a}\n", /line 2/],
  ["devices: []\n", /no list of devices/],
  ["r1,192.0.2.1\n", /line 1/],
])("a faulty inventory is refused with its line: %#", async (text, expected) => {
  const { code, message, hint } = await read(text).catch((error) => error);
  expect(code).toBe("input-invalid");
  expect(`${message} ${hint}`).toMatch(expected);
  expect(message).not.toContain("hunter2");
});

test("a device is found in any case, or its nearest names are given", () => {
  const devices = ["spine01", "leaf01", "leaf02", "exit01"].map((name) => ({ name }));
  expect(findDevice(devices, "LEAF02").name).toBe("leaf02");
  const missing = { code: "device-missing", message: 'Device "leaf2" not found.' };
  expect(() => findDevice(devices, "leaf2")).toThrow(
    expect.objectContaining({ ...missing, hint: expect.stringContaining("are leaf02, leaf01") }),
  );
});
