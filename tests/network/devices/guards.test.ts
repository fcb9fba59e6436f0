import { createHmac } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { algorithmsFor, hostLabel, judgeKey, knownKeys } from "../../../lib/network/devices/known-hosts.js";
import { errorLineOf, PLATFORM_NAMES, platformOf } from "../../../lib/network/devices/platforms.js";
import { checkedShow } from "../../../lib/network/devices/show-grammar.js";

const frr = platformOf("frr");
const refused = expect.objectContaining({ code: "command-refused" });

test("every platform's own commands pass its grammar", () => {
  for (const platform of PLATFORM_NAMES.map(platformOf))
    for (const command of Object.values(platform.commands)) expect(checkedShow(command, platform)).toBe(command);
  expect(checkedShow(" show  ipv6 route ::/0 json", frr)).toBe("show ipv6 route ::/0 json");
  expect(checkedShow("show route-map TO_a-1.b", frr)).toBe("show route-map TO_a-1.b");
});

test.each(["", "show", "sh version", "do show version", "show run", "show tech-support", "clear bgp", "show ip -c x"])(
  "%j is refused",
  (command) => expect(() => checkedShow(command, frr)).toThrow(refused),
);

test("a character outside the grammar is refused wherever it stands", () => {
  const outside = fc.oneof(
    fc.constantFrom(..."\n\r\t\0|><;?'\"`$&\\!#\u2028\u00a0"),
    fc.string({ unit: "binary", minLength: 1, maxLength: 1 }).filter((character) => /[^\w ./:-]/.test(character)),
  );
  const good = "show ip route json";
  fc.assert(
    fc.property(outside, fc.nat(good.length), (character, at) => {
      expect(() => checkedShow(good.slice(0, at) + character + good.slice(at), frr)).toThrow(refused);
    }),
    { numRuns: 500 },
  );
});

test("errors are told from empty answers", () => {
  expect(errorLineOf(frr, "% Unknown command: show ip x\n")).toBe("% Unknown command: show ip x");
  expect(errorLineOf(frr, "% Network not in table\n")).toBeUndefined();
  expect(errorLineOf(platformOf("ios"), "   ^\n% Invalid input detected\n")).toMatch(/Invalid/);
  expect(errorLineOf(platformOf("junos"), "\nerror: no such table\n")).toBe("error: no such table");
});

const KEY = Buffer.from("one key");
const line = (hosts, key = KEY, type = "ssh-ed25519") => `${hosts} ${type} ${key.toString("base64")} note\r\n`;
const hashed = (label) => `|1|${btoa("salt")}|${createHmac("sha1", "salt").update(label).digest("base64")}`;

test.each([
  [line("other,R1.lab"), 22, "trusted"],
  [line("r1.lab"), 830, "unknown"],
  [line("[r1.lab]:830"), 830, "trusted"],
  [line("[r1.lab]:830"), 22, "unknown"],
  [line(hashed("[r1.lab]:830")), 830, "trusted"],
  [line(hashed("r2.lab")), 22, "unknown"],
  [line("r?.*"), 22, "trusted"],
  [line("r..lab"), 22, "unknown"],
  [line("*.lab,!r1.*"), 22, "unknown"],
  [line("#old,r1.lab"), 22, "unknown"],
  [line("@cert-authority *"), 22, "unknown"],
  [line("r1.lab") + line("@revoked *"), 22, "revoked"],
  [line("r1.lab", Buffer.from("another")), 22, "changed"],
  [`junk\n${line("r1.lab", Buffer.from("another"))}${line("r1.lab")}`, 22, "trusted"],
])("known_hosts %j at port %i: %s", (text, port, verdict) => {
  expect(judgeKey(knownKeys(text, hostLabel("r1.lab", port)), KEY)).toBe(verdict);
});

test("only the types on file are offered", () => {
  const known = knownKeys(line("r1", KEY, "ssh-rsa") + line("r2"), "r1");
  expect(algorithmsFor(known)).toEqual(["rsa-sha2-512", "rsa-sha2-256", "ssh-rsa"]);
});
