import type { ApiVersion } from "../../../../schemas/api/common.js";
import { locale } from "../state/language.js";
import { say } from "./say.js";

export const moment = (instant: string) =>
  new Date(instant).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });

const measure = (amount: number, unit: string, maximumFractionDigits = 0) =>
  amount.toLocaleString(locale(), { style: "unit", unit, maximumFractionDigits });

export function duration(ms: number): string {
  if (ms < 60_000) return measure(Math.max(ms, 100) / 1000, "second", 1);
  return `${measure(Math.floor(ms / 60_000), "minute")} ${measure(Math.floor(ms / 1000) % 60, "second")}`;
}

export const size = (bytes: number) =>
  bytes < 2 ** 20 ? measure(Math.ceil(bytes / 1024), "kilobyte") : measure(bytes / 2 ** 20, "megabyte", 1);

export const isWebAddress = (address: string) => /^https?:\/\//i.test(address);

export const versionOf = ({ number, count, addedAt, replaced }: ApiVersion) =>
  say(replaced ? "replacedVersion" : "version", { number, count, added: moment(addedAt) });
