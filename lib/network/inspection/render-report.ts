import type { CheckResult, Inspection, Plan, PlannedCheck } from "../../../schemas/network/inspection.js";
import { groupBy, rankBy, unique } from "../../lists.js";
import { escapeMarkdown } from "../../reports/markdown.js";
import type { Say } from "../../templates/wording.js";
import { tally } from "./conclude.js";
import words from "./data/words.json" with { type: "json" };
import { labelOf } from "./snapshot-rows.js";

const MOST = { lines: 25, devices: 12, rows: 6, reasons: 15 };
const UNITS = Object.entries({ days: 86_400, hours: 3600, minutes: 60 });

/** An underscore inside a word opens nothing, and names are full of them. */
const plain = (value: unknown) => escapeMarkdown(String(value)).replace(/(?<=[\p{L}\p{N}])\\_(?=[\p{L}\p{N}])/gu, "_");
const line = (cells: readonly unknown[]) => `| ${cells.join(" | ")} |`;
const table = (head: string, rows: readonly unknown[][]) =>
  [line(head.split("|")), line(head.split("|").map(() => "---")), ...rows.map(line)].join("\n");

function ruleOf({ table, filters, threshold: { metric, operator, value } }: Plan): string {
  const where = filters.map(({ field, value }) => `${field}=${value}`).join(", ");
  return `${plain(table)}${where && ` (${plain(where)})`}: ${plain(metric)} ${operator} ${plain(value) || '""'}`;
}

/** Violations come first, the gravest at the top. Devices with the same finding share a line. */
export function renderReport({ profile, created_at, answer, summary, checks, results }: Inspection, say: Say): string {
  const some = (items: readonly string[], most: number, separator = ", ") =>
    [...items.slice(0, most), ...(items.length > most ? [say("more", { count: items.length - most })] : [])].join(
      separator,
    );
  const devicesOf = (group: readonly CheckResult[]) => some(unique(group.map(labelOf)).map(plain), MOST.devices);
  const ranked = rankBy(checks, ({ severity }) => -words.severities.indexOf(severity));
  const byCheck = groupBy(results, ({ check }) => check);
  const resultsOf = ({ name }: PlannedCheck, status?: string) =>
    (byCheck.get(name) ?? []).filter((result) => !status || result.status === status);

  function sourcesOf(group: readonly CheckResult[]): string {
    const oldest = group.reduce((age, { age_seconds }) => Math.max(age, age_seconds ?? -1), -1);
    const [unit, seconds] = UNITS.find(([, size]) => oldest >= 2 * size) ?? ["seconds", 1];
    const age = oldest < 0 ? "" : say(unit, { count: Math.floor(oldest / seconds) });
    return unique(group.flatMap(({ source }) => source ?? []))
      .map((source) => say(source, { age }))
      .join(", ");
  }

  function findingOf({ offenders }: CheckResult): string {
    const byValue = groupBy(
      offenders,
      ({ actual, note }) => `**${plain(actual) || '""'}**${note ? ` (${plain(note)})` : ""}`,
    );
    const parts = [...byValue].map(([actual, same]) => {
      const rows = unique(same.map(({ row }) => plain(Object.values(row).join(" ")))).filter(Boolean);
      return rows.length > 0 ? `${some(rows, MOST.rows)}: ${actual}` : actual;
    });
    return some(parts, MOST.rows, "; ");
  }

  function violationsOf(check: PlannedCheck): string[] {
    const groups = [...groupBy(resultsOf(check, "violation"), findingOf)];
    if (groups.length === 0 || !check.plan) return [];
    const shown = rankBy(groups, ([, group]) => group.length).slice(0, MOST.lines);
    return [
      `### ${plain(check.name)} (${check.severity})`,
      `${check.description ? `${plain(check.description)}\n\n` : ""}${say("must_hold", { rule: ruleOf(check.plan) })}`,
      table(
        say("violation_columns"),
        shown.map(([finding, group]) => [devicesOf(group), finding, sourcesOf(group)]),
      ),
      ...(groups.length > shown.length ? [say("more_findings", { count: groups.length - shown.length })] : []),
    ];
  }

  const whyOf = ({ reason, detail, check }: CheckResult) =>
    say(`why_${reason}`, {
      detail: plain(detail ?? ""),
      table: plain(checks.find(({ name }) => name === check)?.plan?.table),
    });
  const doubts = [
    ...groupBy(
      results.filter(({ status }) => status === "unknown"),
      whyOf,
    ),
  ].map(([why, group]) => {
    const names = unique(group.map(({ check }) => plain(check))).join(", ");
    return `- ${why} (${names})\n  ${devicesOf(group)}`;
  });
  const violations = ranked.flatMap(violationsOf);
  const planRows = ranked.map((check) => {
    const { violation, unknown, pass } = tally(resultsOf(check));
    const origin = check.planned_by === "profile" ? "" : ` ${say(`by_${check.planned_by}`, check)}`;
    const rule = check.plan ? ruleOf(check.plan) + origin : say("no_plan");
    return [plain(check.name), check.severity, rule, violation, unknown, pass, sourcesOf(resultsOf(check))];
  });
  const blocks = [
    `# ${say("title", { profile: plain(profile) })}`,
    `**${plain(answer)}**`,
    say("totals", { ...summary, checks: checks.length, time: `${created_at.slice(0, 16).replace("T", " ")} UTC` }),
    ...(violations.length > 0 ? [`## ${say("violations")}`, ...violations] : []),
    ...(doubts.length > 0 ? [`## ${say("unknown")}`, some(doubts, MOST.reasons, "\n")] : []),
    `## ${say("checks")}`,
    table(say("check_columns"), planRows),
  ];
  return `${blocks.join("\n\n")}\n`;
}
