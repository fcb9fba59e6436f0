import words from "./data/config-words.json" with { type: "json" };

/** A line, with the lines that open the sections around it. */
interface Entry {
  within: string[];
  line: string;
}

const startsWith = (line: string, head: string) => `${line} `.startsWith(`${head} `);
const opensSection = (line: string) => words.sections.some((head) => startsWith(line, head));
const keyOf = ({ within, line }: Entry) => [...within, line].join("\n");

function entriesOf(config: string): Entry[] {
  const open: { depth: number; line: string }[] = [];
  return config.split(/\r?\n/).flatMap((text) => {
    const line = text.trim().replace(/ +/g, " ");
    if (/^(?:$|!|#|exit|end$)/.test(line)) return [];
    const depth = text.search(/\S/);
    while ((open.at(-1)?.depth ?? -1) >= depth) open.pop();
    const within = open.map((section) => section.line);
    open.push({ depth, line });
    // Junos prints a tree in braces, and is configured by the paths in it.
    if (/[{}]$/.test(line) && !line.startsWith("description")) return [];
    if (within[0]?.endsWith("{"))
      return { within: [], line: ["set", ...within, line].join(" ").replace(/ \{|;$|"/g, "") };
    return { within, line };
  });
}

/** Each line with the section that the lines before it opened. */
function placed(lines: readonly string[]): Entry[] {
  let within: string[] = [];
  return lines.flatMap((line) => {
    const isFamily = startsWith(line, "address-family");
    if (opensSection(line) || line === "exit-vrf") within = [];
    if (isFamily || line === "exit-address-family") within = within.slice(0, 1);
    const entry = { within, line };
    if (isFamily || opensSection(line)) within = [...within, line];
    return line.startsWith("exit-") ? [] : entry;
  });
}

const isInside = (entry: Entry, within: readonly string[]) =>
  within.every(
    (head, depth) => entry.within[depth] === head || (depth > 0 && startsWith(entry.within[depth] ?? "", head)),
  );

/** A device files a line where it belongs: `network` under an address family, or `ip route` outside the section. */
function neighbours({ within, line }: Entry, config: readonly Entry[]): Entry[] {
  const isGlobal = /^(?:no )?(?:hostname|access-list|ip(?:v6)? (?:route|prefix-list))\b/.test(line);
  const atTop = within.length === 0 || (isGlobal && !within[0]?.startsWith("vrf "));
  return config.filter((entry) => (atTop ? entry.within.length === 0 : isInside(entry, within)));
}

/** Devices number the entries of a list that were given with no number. */
const spellings = (line: string) => [line, line.replace(/ seq \d+/, ""), line.replace(/^\d+ /, "")];

function holds(wanted: Entry, config: readonly Entry[]): boolean {
  const lines = neighbours(wanted, config).flatMap(({ line }) => spellings(line));
  if (lines.includes(wanted.line)) return true;
  const [, removed] = /^no (.+)/.exec(wanted.line) ?? /^delete (.+)/.exec(wanted.line) ?? [];
  if (removed) return !lines.some((line) => startsWith(line, removed) || startsWith(line, `set ${removed}`));
  // A section with nothing in it is not printed.
  return startsWith(wanted.line, "interface") || startsWith(wanted.line, "address-family");
}

/** What the running configuration shows of the lines, and how the sections that they touch have changed. */
export function compareConfigs(lines: readonly string[], before: string, after: string) {
  const [wanted, earlier, later] = [placed(lines), entriesOf(before), entriesOf(after)];
  const heads = wanted.flatMap(({ within, line }) => [...within.slice(0, 1), line.replace(/^no /, "")]);
  const subject = (line: string) => (opensSection(line) ? line : line.replace(/^(?:no|set|delete) /, "").split(" ")[0]);
  const isTouched = ({ within, line }: Entry) => heads.some((head) => subject(head) === subject(within[0] ?? line));
  const only = (these: Entry[], those: Entry[], sign: string) => {
    const others = new Set(those.map(keyOf));
    return these
      .filter((entry) => isTouched(entry) && !others.has(keyOf(entry)))
      .map(({ within, line }) => `${sign} ${[...within, line].join(" > ")}`);
  };
  // In "no X; X", the later line undoes the earlier on purpose.
  const isUndone = (entry: Entry, index: number) =>
    wanted.slice(index + 1).some(({ within, line }) => {
      const undoes = startsWith(`no ${line}`, entry.line) || line === `no ${entry.line}`;
      return undoes && within.join() === entry.within.join();
    });
  return {
    missing: wanted.filter((entry, index) => !isUndone(entry, index) && !holds(entry, later)).map(({ line }) => line),
    difference: [...only(earlier, later, "-"), ...only(later, earlier, "+")],
  };
}
