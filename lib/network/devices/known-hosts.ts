import { createHash, createHmac } from "node:crypto";

interface HostKey {
  type: string;
  key: Buffer;
}
export interface KnownKeys {
  trusted: HostKey[];
  revoked: HostKey[];
}

/** The name under which OpenSSH files a server. */
export const hostLabel = (host: string, port: number) => (port === 22 ? host : `[${host}]:${port}`).toLowerCase();

export const fingerprintOf = (key: Buffer) =>
  `SHA256:${createHash("sha256").update(key).digest("base64").replace(/=+$/, "")}`;

function fits(pattern: string, label: string): boolean {
  const escaped = pattern.replace(/[.+^${}()|[\]\\]/g, "\\$&");
  return new RegExp(`^${escaped.replace(/\*+/g, ".*").replaceAll("?", ".")}$`, "i").test(label);
}

function names(hosts: string, label: string): boolean {
  if (hosts.startsWith("|1|")) {
    const [salt = "", hash] = hosts.slice(3).split("|");
    return createHmac("sha1", Buffer.from(salt, "base64")).update(label).digest("base64") === hash;
  }
  const matching = hosts.split(",").filter((pattern) => fits(pattern.replace(/^!/, ""), label));
  return matching.length > 0 && !matching.some((pattern) => pattern.startsWith("!"));
}

/** A revoked key is revoked for every host. A certificate authority's key vouches for none. */
export function knownKeys(text: string, label: string): KnownKeys {
  const entries = text.split("\n").flatMap((line) => {
    const words = line.trim().split(/\s+/);
    const marker = words[0]?.startsWith("@") ? words.shift() : undefined;
    const [hosts, type, key] = words;
    if (!hosts || !type || !key || hosts.startsWith("#")) return [];
    return [{ marker, hosts, type, key: Buffer.from(key, "base64") }];
  });
  return {
    trusted: entries.filter(({ marker, hosts }) => !marker && names(hosts, label)),
    revoked: entries.filter(({ marker }) => marker === "@revoked"),
  };
}

export function judgeKey(
  { trusted, revoked }: KnownKeys,
  offered: Buffer,
): "trusted" | "revoked" | "changed" | "unknown" {
  if (revoked.some(({ key }) => key.equals(offered))) return "revoked";
  if (trusted.some(({ key }) => key.equals(offered))) return "trusted";
  return trusted.length > 0 ? "changed" : "unknown";
}

const ALGORITHMS = [
  ["ssh-ed25519", "ssh-ed25519"],
  ["ecdsa-sha2-nistp256", "ecdsa-sha2-nistp256"],
  ["ecdsa-sha2-nistp384", "ecdsa-sha2-nistp384"],
  ["ecdsa-sha2-nistp521", "ecdsa-sha2-nistp521"],
  ["rsa-sha2-512", "ssh-rsa"],
  ["rsa-sha2-256", "ssh-rsa"],
  ["ssh-rsa", "ssh-rsa"],
] as const;

/** Only those of the known keys, or a server with several keys might show one that is not on file. */
export function algorithmsFor({ trusted }: KnownKeys) {
  const known = ALGORITHMS.filter(([, keyType]) => trusted.some(({ type }) => type === keyType));
  return (known.length > 0 ? known : ALGORITHMS).map(([algorithm]) => algorithm);
}
