import { createHash } from "node:crypto";
import { picturesOf } from "../../pictures/pictures.js";
import type { RunRecord } from "../run-record.js";
import type { Templates } from "../templates.js";
import { anchorSources, type BlockTools, statusesOf, viewBlocks } from "./block-view.js";
import { viewGlance } from "./glance-view.js";
import { dropDeadLinks } from "./live-links.js";
import { parseMarkdown, splitAt, type Token } from "./parse-markdown.js";
import { withPictures } from "./place-pictures.js";
import { contextReader } from "./quote-context.js";
import { referencesOf } from "./references.js";

/** The sections that have a look of their own, known by their titles. Any other is shown plainly. */
const KINDS = ["answer", "summary", "findings", "table", "cells", "studies", "timeline", "method", "claims", "sources"];

const allowed = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

function viewSection({ title, tokens }: { title: string; tokens: Token[] }, index: number, tools: BlockTools) {
  const { lead, parts } = splitAt(
    tokens.filter(({ type }) => type !== "hr"),
    "h3",
  );
  const own = viewBlocks(lead, undefined, tools);
  const groups = parts.map((part) => {
    const claim = tools.references.claimAt(`#${part.title.toLowerCase()}`);
    const { html, cited } = viewBlocks(part.tokens, claim, tools);
    const claims = claim ? [claim] : cited;
    return { title: part.title, claim, anchor: claim?.label.toLowerCase(), html, claims, statuses: statusesOf(claims) };
  });
  return {
    title,
    anchor: `section-${index + 1}`,
    kind: KINDS.find((kind) => tools.say(`title.${kind}`) === title),
    html: own.html,
    groups,
    statuses: statusesOf([...own.cited, ...groups.flatMap(({ claims }) => claims)]),
  };
}

/** The Markdown report as one page, so that the two cannot disagree. The run adds only statuses, contexts and pictures. */
export function renderHtmlReport(
  markdown: string,
  run: Pick<RunRecord, "header" | "claims" | "evidence" | "sources" | "gaps" | "conclusion">,
  templates: Templates,
  textOf: (sourceId: string) => string,
): string {
  const { say, language, style, script } = templates;
  const { lead, parts } = splitAt(withPictures(parseMarkdown(markdown), picturesOf(run, say)), "h2");
  const marker = { references: referencesOf(run), say };
  const tools: BlockTools = {
    ...marker,
    contextOf: contextReader(textOf),
    renderContexts: (view) => templates.render("quote-context.html", view),
    listed: anchorSources(parts.find(({ title }) => title === say("title.sources"))?.tokens ?? [], marker),
  };
  const opening = lead[0]?.tag === "h1" ? splitAt(lead.slice(0, 3), "h1").parts[0] : undefined;
  // A rule ends the first page. Without one, the first section is the brief.
  const briefEnd =
    1 +
    Math.max(
      0,
      parts.findIndex(({ tokens }) => tokens.some(({ type }) => type === "hr")),
    );
  const sections = parts.map((part, index) => viewSection(part, index, tools));
  const claims = sections.flatMap(({ groups }) => groups.flatMap(({ claim }) => claim ?? []));
  const page = templates.render("final-report.html", {
    language,
    style,
    script,
    policy: `default-src 'none'; style-src ${allowed(style)}; script-src ${allowed(script)}; base-uri 'none'; form-action 'none'`,
    taskId: run.header.task_id,
    title: opening?.title ?? run.header.goal,
    lead: viewBlocks(lead.slice(opening ? 3 : 0), undefined, tools).html,
    total: claims.length,
    leftOut: run.claims.length - claims.length,
    statuses: viewGlance(claims, say),
    sections,
    brief: sections.slice(0, briefEnd),
    detail: sections.slice(briefEnd),
  });
  return dropDeadLinks(page);
}
