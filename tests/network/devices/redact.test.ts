import fc from "fast-check";
import { expect, test } from "vitest";
import { redact } from "../../../lib/network/devices/redact.js";

const SECRET_LINES = `password HUSH
enable password 8 HUSH
enable secret level 15 5 HUSH
 neighbor 10.0.0.1 password two HUSH
 neighbor PEERS password 7 HUSH
 ip ospf authentication-key HUSH
 ip ospf authentication-key 7 HUSH
 ip ospf message-digest-key 1 md5 HUSH
 ip ospf message-digest-key 1 md5 7 HUSH
 ipv6 ospf6 authentication key-id 1 hash-algo md5 key HUSH
  key-string 7 HUSH
 isis password md5 HUSH
 area-password clear HUSH
 ip rip authentication string HUSH
username ops privilege 15 role admin secret sha512 HUSH
aaa root secret sha512 HUSH
snmp-server community HUSH RO 10
snmp-server host 192.0.2.1 version 2c HUSH
snmp-server user u g v3 auth sha HUSH priv aes 128 HUSH
tacacs-server host 192.0.2.1 key 7 HUSH
radius-server key HUSH
 key 7 HUSH
 key HUSH
crypto isakmp key HUSH address 192.0.2.1
 pre-shared-key local HUSH
ntp authentication-key 1 md5 HUSH 7
 standby 1 authentication text HUSH
    encrypted-password "HUSH HUSH"; ## SECRET-DATA
    md5 1 key "$9$HUSH";
set protocols bgp group g authentication-key "HUSH"
set security ike policy p pre-shared-key ascii-text "HUSH"
set snmp community HUSH authorization read-only
snmp {\\n    community HUSH {\\n        authorization read-only;
community HUSH;
-----BEGIN RSA PRIVATE KEY-----\\nHUSH\\n-----END RSA PRIVATE KEY-----
archive path ftp://ops:HUSH@192.0.2.1/x
%PARSER-5-CFGLOG_LOGGEDCMD: User:ops logged command:neighbor 10.0.0.1 password HUSH
bgpd: vty[5]@(config-if)# ip ospf authentication-key HUSH
r1 is down and the password is HUSH
set the SNMP community to HUSH
the BGP password on r1 was changed to HUSH
DB_PASSWORD=HUSH
R1 的密码是HUSH，邻居断开
got {"authKey": "HUSH", "cut
{"config_context":{"snmp":{"community":"HUSH","communities":["HUSH"]},"tacacs_key":"HUSH"}}
{"snmp":{"communities":{"HUSH":{"access":"ro"}}},"password":"a\\"HUSH","password":"","community":"HUSH"}
<bgp><oc:auth-password a="b">HUSH</oc:auth-password><secret><![CDATA[<HUSH>]]></secret></bgp>
<snmp><community><name>HUSH</name></community></snmp>
<user password="HUSH"><description>password HUSH</description></user>`;

test.each(SECRET_LINES.split("\n"))("takes the secret out of %s", (line) => {
  const text = line.replaceAll("\\n", "\n");
  const clean = redact(text);
  expect(clean).not.toContain("HUSH");
  expect(redact(clean)).toBe(clean);
  expect(JSON.parse(redact(JSON.stringify({ config: text })))).toEqual({ config: clean });
});

test.each([
  " set community 65000:100 no-export additive",
  "bgp community-list standard CUSTOMERS seq 5 permit 65000:1",
  " neighbor 10.0.0.1 send-community both",
  "policy-options {\n    community CUSTOMERS members 65000:1;\n}",
  "key chain CORE\n key 1\n exit",
  "service password-encryption\nhostname r1",
  " ip ospf authentication message-digest",
  "Failed password for ops from 192.0.2.9",
  "BGP password mismatch between r1 and r2",
  "the password on r1 was changed, and r2 is down",
  "route-map TOP-SECRET permit 10\nip prefix-list NO_SECRET seq 5 deny any",
  "R1 密码不匹配",
  '{\n "community":{"string":"65000:1","list":["65000:1"]},"n":18446744073709551615,"keyId":1}',
  '[{"community":"65000:1 no-export"}]',
  "<policy-options><community><name>CUSTOMERS</name></community></policy-options>",
])("leaves %j as it is", (text) => expect(redact(text)).toBe(text));

test("JSON stays JSON, whatever its secrets hold", () => {
  fc.assert(
    fc.property(fc.jsonValue(), fc.string(), (other, tail) => {
      const clean = redact(JSON.stringify({ other, password: `HUSH${tail}`, note: `enable secret HUSH${tail}` }));
      expect(JSON.parse(clean)).toMatchObject({ password: "[redacted]", note: "enable secret [redacted]" });
    }),
  );
});

test("long runs of one thing do not stall it", () => {
  for (const piece of [" ", "\n", "a", "1 ", "<a ", '"', "authentication ", "password 1 ", "://a:", "1:1:"])
    for (const text of [`key\n${piece.repeat(30_000)}</`, JSON.stringify({ community: `${piece.repeat(30_000)}!` })])
      expect(redact(`${text}\nenable secret HUSH`)).not.toContain("HUSH");
});
