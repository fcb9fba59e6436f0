import { existsSync, readFileSync } from "node:fs";
import type { VerifiedClaim } from "../../schemas/claims.js";
import type { SourceRow } from "../../schemas/evidence.js";
import type { Review } from "../../schemas/review.js";
import { packagePath } from "../package-files.js";
import { escapeMarkdown } from "../reports/markdown.js";

/** What a reviewed run's reports say of the review, in plain text. */
export interface Notice {
  lead: string;
  title: string;
  lines: string[];
}

export function reviewNotice(
  review: Review,
  { claims, sources }: { claims: readonly VerifiedClaim[]; sources: readonly SourceRow[] },
  language: string,
): Notice {
  const path = (name: string) => packagePath("templates/review", `${name}.json`);
  const wording: Record<string, string> = JSON.parse(
    readFileSync(path(existsSync(path(language)) ? language : "en"), "utf8"),
  );
  const say = (key: string, values: Record<string, unknown> = {}) =>
    (wording[key] ?? key).replace(/\{\{(\w+)\}\}/g, (_, name: string) => String(values[name]));
  const claimOf = (id: string | null) => claims.find(({ claim_id }) => claim_id === id);
  const corrections = review.corrections.map((correction) => {
    const { field, to, source_id, claim_id, made_at } = correction;
    const source = sources.find((one) => one.source_id === source_id);
    const values = {
      ...correction,
      label: claimOf(claim_id)?.label,
      source: source?.title ?? source?.url ?? source_id,
    };
    const what = say(field === "cluster" ? (to === "own" ? "parted" : "joined") : field, values);
    return say("correction", { ...correction, what, date: made_at.slice(0, 10) });
  });
  const moved = review.moved.map((move) => say("moved", { ...claimOf(move.claim_id), ...move }));
  return {
    lead: say("lead", { of: review.of.task_id, corrections: corrections.length, moved: moved.length }),
    title: say("title"),
    lines: [...corrections, ...(moved.length > 0 ? moved : [say("none_moved")])],
  };
}

const escapeHtml = (text: string) => text.replace(/[&<>"'[\]]/g, (character) => `&#${character.charCodeAt(0)};`);

/**
 * Puts the notice under a report's title, and the corrections at its end. It goes into the rendered report, so that
 * no template, a user's own included, can leave it out.
 */
export function withNotice(file: string, report: string, { lead, title, lines }: Notice): string {
  if (file === "final_report.md") {
    const [heading = ""] = /^# .*\n\n/.exec(report) ?? [];
    const list = lines.map((line) => `- ${escapeMarkdown(line)}\n`).join("");
    return `${heading}> ${escapeMarkdown(lead)}\n\n${report.slice(heading.length)}\n## ${title}\n\n${list}`;
  }
  if (file !== "final_report.html") return report;
  const list = lines.map((line) => `<li>${escapeHtml(line)}</li>`).join("\n");
  return report
    .replace("</h1>", () => `</h1>\n<p role="note"><a href="#corrections">${escapeHtml(lead)}</a></p>`)
    .replace(
      /<\/main>|<\/body>|$/,
      (end) => `<section id="corrections"><h2>${title}</h2><ul>\n${list}\n</ul></section>\n${end}`,
    );
}
