import { referenceOf } from "../../lib/engines/ask/answer-writer.js";
import { rowsApart } from "../../lib/engines/cells/tables/row-fields.js";
import { printable, shortened } from "../../lib/platform/printable.js";
import type { Say } from "../../lib/platform/templates/wording.js";
import { oneLine } from "../../lib/text/terms.js";
import type { AskResult, Citation } from "../../schemas/ask.js";
import type { ResearchEvent } from "../../schemas/events.js";
import { printResult } from "./print.js";
import { Progress } from "./progress.js";

const SHOWN_QUOTE_LENGTH = 200;

/** Steps go to stderr, and the answer to stdout as it comes. */
export class AnswerPrinter {
  private readonly progress: Progress;
  private midLine = false;

  constructor(private readonly flags: { json?: boolean | undefined; quiet?: boolean | undefined }) {
    this.progress = new Progress(process.stderr, !!(flags.quiet || flags.json));
  }

  readonly show = (event: ResearchEvent): void => {
    const { json, quiet } = this.flags;
    if (event.type === "token") {
      if (json) return;
      if (!this.midLine && !quiet) process.stderr.write("\n");
      process.stdout.write(printable(event.text));
      this.midLine = true;
    } else if (event.type === "step_finished") {
      if (json || quiet || event.step === "answer") return;
      const step = event.step.replace(/^./, (letter) => letter.toUpperCase());
      this.progress.clear();
      process.stderr.write(printable(`${step}: ${event.summary} (${(event.duration_ms / 1000).toFixed(1)} s)\n`));
    } else {
      if (event.type === "notice") this.endLine();
      this.progress.show(event);
    }
  };

  endLine(): void {
    this.progress.clear();
    if (this.midLine) process.stdout.write("\n");
    this.midLine = false;
  }

  /** The references under a streamed answer, or the whole result as JSON. */
  finish(result: AskResult, say: Say): void {
    this.endLine();
    const reference = (citation: Citation) => {
      const quote = oneLine(rowsApart(citation.quote));
      const shown = shortened(quote, SHOWN_QUOTE_LENGTH);
      const { source, title, url, document } = citation;
      const about = source ? [source.publisher, source.published_at, url ?? (title && document)] : [title];
      const known = about.filter(Boolean).join(", ");
      const line = `[${citation.number}] ${referenceOf(citation, say)}${known && ` (${known})`}`;
      return [oneLine(line), ...(result.answer.includes(quote) ? [] : [`    ${say("quote", { text: shown })}`])];
    };
    if (this.flags.json || result.citations.length > 0)
      printResult(result, ["", ...result.citations.flatMap(reference)], this.flags);
  }
}
