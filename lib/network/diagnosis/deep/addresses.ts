import ipaddr from "ipaddr.js";

/** Addresses and prefixes are IPv4 text. An address is a prefix of length 32. */
export const addressOf = (prefix: string) => prefix.split("/")[0] ?? "";
export const lengthOf = (prefix: string) => Number(prefix.split("/")[1] ?? 32);
export const isIpv4 = (prefix: string) => ipaddr.IPv4.isValidFourPartDecimal(addressOf(prefix));

export const bitsOf = (prefix: string) =>
  addressOf(prefix)
    .split(".")
    .reduce((sum, octet) => sum * 256 + Number(octet), 0);
export const dotted = (bits: number) => [24, 16, 8, 0].map((shift) => (bits >>> shift) & 255).join(".");
const firstOf = (prefix: string, length: number) => bitsOf(prefix) - (bitsOf(prefix) % 2 ** (32 - length));

export const subnetOf = (prefix: string) => `${dotted(firstOf(prefix, lengthOf(prefix)))}/${lengthOf(prefix)}`;

export function covers(outer: string, inner: string): boolean {
  const length = lengthOf(outer);
  return length <= lengthOf(inner) && firstOf(outer, length) === firstOf(inner, length);
}
