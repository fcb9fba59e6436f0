import type { Plan } from "../../../schemas/network/inspection.js";
import data from "./data/intents.json" with { type: "json" };

const OPERATOR = `(?<op>${Object.values(data.operators).join("|")})`;
const whole = (pattern: string) =>
  new RegExp(`^(?:${pattern.replace("{op}", OPERATOR).replace("{n}", "(?<n>\\d+(?:\\.\\d+)?)")})$`);

function gistOf(description: string): string {
  const text = description
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/[.。!? ]+$/, "")
    .trim();
  if (/\p{Script=Han}/u.test(text)) return text.replaceAll(" ", "").replace(new RegExp(data.filler.zh, "g"), "");
  return text.replace(new RegExp(data.filler.en, "g"), "").replace(/ +/g, " ").trim();
}

/** A pattern must cover the whole description, so that no condition or negation in it is passed over. */
export function matchIntent(description: string): Plan | undefined {
  const gist = gistOf(description);
  for (const { patterns, plan } of data.intents) {
    const match = patterns.map((pattern) => whole(pattern).exec(gist)).find(Boolean);
    if (!match) continue;
    const { op = "==", n = "" } = match.groups ?? {};
    const [operator = ""] = Object.entries(data.operators).find(([, words]) => whole(words).test(op)) ?? [];
    return JSON.parse(JSON.stringify(plan).replace("{op}", operator).replace("{n}", n));
  }
  return undefined;
}
