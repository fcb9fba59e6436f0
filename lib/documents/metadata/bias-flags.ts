import { BIAS_FLAGS, type BiasFlag } from "../../../schemas/common/vocabulary.js";
import { hostOf, isWithin } from "../../text/hosts.js";
import markers from "./data/bias-markers.json" with { type: "json" };
import type { Document } from "./document.js";

/** A label counts only at the head: further down it belongs to an advertisement beside the article. */
const HEAD_LENGTH = 400;
/** A disclosure stands near the start or the end. */
const EDGE_LENGTH = 1000;

/** With both `i` and `u`, a `\b` is tried at every character, which takes ten times as long. */
const compile = (patterns: readonly string[]) =>
  patterns.map((pattern) => new RegExp(pattern, pattern.includes("\\b") ? "im" : "imu"));
const words = (list: string) => list.split(" ").filter(Boolean);

const RULES = BIAS_FLAGS.map((flag) => ({
  flag,
  head: compile(markers[flag].head),
  edges: compile(markers[flag].edges),
  pathSegments: new Set(words(markers[flag].path_segments)),
  hosts: words(markers[flag].hosts),
}));

function withoutMarkup(text: string): string {
  const lines = text
    .normalize("NFKC")
    .replace(/[*_#>]/g, "")
    .split("\n");
  return lines.map((line) => line.trim()).join("\n");
}

/** What a document says of itself. Writing about press releases or sponsors is no marker. */
export function markedBiasFlags({ text, title, url }: Pick<Document, "text" | "title" | "url">): BiasFlag[] {
  const head = withoutMarkup(`${title ?? ""}\n${text.slice(0, HEAD_LENGTH)}…`);
  const edges = withoutMarkup(`${text.slice(0, EDGE_LENGTH)}…\n…${text.slice(-EDGE_LENGTH)}`);
  const host = hostOf(url);
  const segments = (url ?? "")
    .toLowerCase()
    .replace(/[?#].*/, "")
    .split("/");
  return RULES.filter(
    (rule) =>
      rule.head.some((pattern) => pattern.test(head)) ||
      rule.edges.some((pattern) => pattern.test(edges)) ||
      segments.some((segment) => rule.pathSegments.has(segment)) ||
      rule.hosts.some((domain) => isWithin(host, domain)),
  ).map((rule) => rule.flag);
}
