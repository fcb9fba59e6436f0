import type { ComponentChildren } from "preact";
import { useCallback, useMemo, useState } from "preact/hooks";
import type { Report, ReportSection, Span } from "../../../../schemas/api/report.js";
import type { ApiRun } from "../../../../schemas/api/runs.js";
import { CitationPanel } from "./citation-panel.js";
import { type Citation, Citing, citationOf } from "./citing.js";
import { Fold } from "./fold.js";
import { Blocks } from "./report-blocks.js";
import { titleOf } from "./run-facts.js";

const LISTED_SOURCES = 20;

const isLong = ({ blocks }: ReportSection) =>
  blocks.some((block) => block.kind === "table" && block.rows.length > LISTED_SOURCES);

const APPENDICES: ReportSection["kind"][] = ["table", "method", "claims"];

const isFolded = (section: ReportSection) =>
  APPENDICES.includes(section.kind) || (section.kind === "sources" && isLong(section));

function Article({ run, report: { language, lead, sections } }: { run: ApiRun; report: Report }) {
  return (
    <article class="report" lang={language ?? undefined}>
      <div class="lead">
        <Blocks run={run} blocks={lead} />
      </div>
      {sections
        .filter((section) => !isFolded(section))
        .map(({ title, kind, blocks }, at) => (
          <section key={at} data-kind={kind}>
            <h2 dir="auto">{title}</h2>
            <Blocks run={run} blocks={blocks} />
          </section>
        ))}
      {sections.filter(isFolded).map(({ title, kind, blocks }) => (
        <Fold key={title} title={title}>
          <div data-kind={kind}>
            <Blocks run={run} blocks={blocks} />
          </div>
        </Fold>
      ))}
    </article>
  );
}

/** A finished run's report, with `children` under it. */
export function ReportView({ run, report, children }: { run: ApiRun; report: Report; children: ComponentChildren }) {
  const [citation, setCitation] = useState<Citation>();
  const open = useCallback((span: Span) => setCitation(citationOf({ runId: run.runId, report }, span)), [report]);
  // A long report has thousands of elements, and each poll gives a new `run`.
  const article = useMemo(() => <Article run={run} report={report} />, [report, titleOf(run)]);
  return (
    <>
      <Citing.Provider value={open}>{article}</Citing.Provider>
      <div class="under-report">{children}</div>
      {citation && <CitationPanel citation={citation} onClose={() => setCitation(undefined)} />}
    </>
  );
}
