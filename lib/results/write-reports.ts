import type { ArtifactWriter } from "../runs/artifact-writer.js";
import { escapeMarkdown } from "../text/markdown.js";
import { renderHtmlReport } from "./reports/html/html-report.js";
import { escapeHtml } from "./reports/html/parse-markdown.js";
import { renderResearchReport } from "./reports/research-report.js";
import type { ReviewView } from "./reports/review-view.js";
import type { Report, RunRecord } from "./reports/run-record.js";
import { renderTableReport } from "./reports/table-report.js";
import type { Templates } from "./reports/templates.js";
import { renderVerifyReport } from "./reports/verify-report.js";

interface Press {
  artifacts: ArtifactWriter;
  templates: Templates;
  /** The stored text of a source. */
  textOf(sourceId: string): string;
}

function reviewedReport(report: string, { frames, title, ...notice }: ReviewView): string {
  const [lead, lines] = [escapeMarkdown(notice.lead), notice.lines.map(escapeMarkdown)];
  return `${frames.markdown({ report, lead, title, lines, hasLead: report.includes(lead) })}\n`;
}

function reviewedPage(page: string, { frames, lead, title, lines }: ReviewView): string {
  const hasAll = [lead, ...lines].every((line) => page.includes(escapeHtml(line)));
  return `${frames.html({ page, lead, title, lines, hasAll })}\n`;
}

export function renderReport(run: RunRecord, templates: Templates): Report {
  const render = run.header.verify ? renderVerifyReport : run.header.table ? renderTableReport : renderResearchReport;
  return render(run, templates);
}

/** Writes the report as Markdown and as HTML, and returns its answer in plain words. */
export async function writeReports(run: RunRecord, { artifacts, templates, textOf }: Press): Promise<string> {
  const { markdown, answer } = renderReport(run, templates);
  const report = run.review ? reviewedReport(markdown(), run.review) : markdown();
  await artifacts.writeText("final_report.md", report);
  const page = renderHtmlReport(report, run, templates, textOf);
  await artifacts.writeText("final_report.html", run.review ? reviewedPage(page, run.review) : page);
  return answer;
}
