import ipaddr from "ipaddr.js";
import data from "./data/patterns.json" with { type: "json" };
import type { Intent, Topic } from "./intent.js";

type Groups = Partial<Record<string, string>>;

const PARTS: Record<string, string> = {
  ...data.parts,
  TOPIC: Object.values(data.topics).join("|"),
  LIST: Object.values(data.netbox).join("|"),
  COMMAND: data.command_words,
};
const expand = (source: string): string =>
  source.replace(/\{([A-Z_]+|\p{Script=Han}+)\}/gu, (_, name: string) => expand(PARTS[name] ?? ""));
const whole = (source: string) => new RegExp(`^(?:${expand(source)})$`, "i");
const keyFor = (table: Record<string, string>, text = "") =>
  Object.entries(table).find(([, source]) => whole(source).test(text))?.[0];

const isChinese = (text: string) => /[\u4e00-\u9fff]/.test(text);
const PATTERNS = data.patterns.map(([action = "", source = ""]) => ({
  action,
  pattern: whole(source),
  cues: (data.cues as Partial<Record<string, string[]>>)[action] ?? [""],
  chinese: isChinese(source),
  english: source.includes("{SHOW}") || action === "configure" || !isChinese(source),
}));

/** Compiling a pattern at its first use costs far more than matching, so those that cannot match are not tried. */
function candidates(text: string) {
  const [lower, hasChinese] = [text.toLowerCase(), isChinese(text)];
  const cued = PATTERNS.filter(({ cues }) => cues.some((cue) => lower.includes(cue)));
  if (!hasChinese) return cued.filter(({ english }) => english);
  return [...cued.filter(({ chinese }) => chinese), ...cued.filter(({ chinese }) => !chinese)];
}

const NOT_A_DEVICE = whole(data.not_devices);
const PROSE = new RegExp(` (?:${data.prose_words}) `, "i");
/** Outside quotes, these show that a value runs on into a second request or a condition. */
const RUNS_ON = /[,;，；]|\s(?:and|then|but|if|unless|after|before|via|using)\s|netconf|netbox|然后|并且|并|同时|如果/i;
const CAN_BE_DOWN = ["bgp", "ospf", "interfaces", "devices"];

function unquoted(value = ""): string | undefined {
  if (/^["'“]/.test(value)) return value.slice(1, -1);
  return RUNS_ON.test(value) ? undefined : value;
}

const configure = (device: string, lines: string[]): Intent => ({
  kind: "change",
  change: { tool: "cli_config", device, lines },
});

function topicIntent(topic: Topic, { device, from, bare, down, address, port }: Groups): Intent | undefined {
  if (down && !CAN_BE_DOWN.includes(topic)) return undefined;
  if (address && !ipaddr.isValid(address) && !ipaddr.isValidCIDR(address)) return undefined;
  return { kind: "topic", topic, device: device ?? from ?? bare, down: down ? true : undefined, address, port };
}

function intentOf(action: string, groups: Groups): Intent | undefined {
  const { device = "", port = "", field = "", value = "", site, quoted } = groups;
  const text = unquoted(value);
  switch (action) {
    case "configure":
      return configure(
        device,
        value.split(/[;；]/).flatMap((line) => line.trim() || []),
      );
    case "shut":
    case "enable":
      return configure(device, [`interface ${port}`, action === "shut" ? "shutdown" : "no shutdown"]);
    case "describe":
      if (!text) return undefined;
      if (groups.netconf) return { kind: "netconf_description", device, port, description: text };
      return configure(device, [`interface ${port}`, `description ${text}`]);
    case "netbox_set": {
      const name = (data.fields as Groups)[field] ?? field.toLowerCase().replace(" ", "_");
      if (!text) return undefined;
      return { kind: "netbox_field", device, field: name, value: name === "status" ? text.toLowerCase() : text };
    }
    case "netbox": {
      const path = keyFor(data.netbox, groups.list);
      // NetBox ignores a filter that a list does not have.
      if (site && !/devices|racks|interfaces|vlans|prefixes/.test(path ?? "")) return undefined;
      const filters = site ? [{ field: "site", value: site }] : [];
      return { kind: "read", tool: "netbox_api_call", input: { path, filters } };
    }
    case "literal":
      if (!quoted && PROSE.test(`${value} `)) return undefined;
      return {
        kind: "read",
        tool: "cli_show",
        input: { device, command: (quoted ?? value).replace(/^show/i, "show") },
      };
    default:
      return topicIntent((action === "topic" ? keyFor(data.topics, groups.topic) : action) as Topic, groups);
  }
}

/** A pattern must cover the whole request. `known` are names that count as devices wherever they stand. */
export function matchPatterns(request: string, known: readonly string[]): Intent | undefined {
  const spaced = request.replace(/\s+/g, " ").trim();
  const polite = spaced.replace(/^(?:please |(?:can|could) you (?:please )?|请帮我|帮我|请) ?/i, "");
  const isKnown = (name: string) => known.some((each) => each.toLowerCase() === name.toLowerCase());
  for (const { action, pattern } of candidates(polite)) {
    const text = action === "configure" ? polite : polite.replace(/(?:,? please)? ?[.?。？]?$/i, "");
    const groups: Groups | undefined = pattern.exec(text)?.groups;
    if (!groups) continue;
    const name = groups.device ?? groups.from ?? groups.bare;
    if (name && !isKnown(name) && (NOT_A_DEVICE.test(name) || (groups.bare && !/\d$/.test(name)))) continue;
    const intent = intentOf(action, groups);
    if (intent) return intent;
  }
  return undefined;
}
