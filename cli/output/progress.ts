import { MEGABYTE } from "../../lib/platform/files/read-text.js";
import { printable } from "../../lib/platform/printable.js";
import type { ResearchEvent } from "../../schemas/events.js";

const BAR_WIDTH = 24;
/** Off a terminal, only a job this long shows its progress. */
const LONG_JOB_TASKS = 60;
const PREPARED = { read: "Sources read", models: "Models", index: "Index" };

type Stream = Pick<NodeJS.WriteStream, "write"> & { isTTY?: boolean; columns?: number };

/** Shows events: a live bar on a terminal, and plain lines anywhere else. Notices are shown even when quiet. */
export class Progress {
  private barShown = false;
  private provisional = "";
  private readonly quarters = new Map<string, number>();

  constructor(
    private readonly stream: Stream,
    private readonly quiet: boolean,
  ) {}

  readonly show = (event: ResearchEvent): void => {
    if (event.type === "notice") this.line(`Note: ${event.message}`);
    else if (!this.quiet) this.showStep(event);
  };

  bar(title: string, done: number, total: number | null, unit = ""): void {
    this.draw(title, total ? Math.min(1, done / total) : 0, `${done}${total === null ? "" : `/${total}`}${unit}`);
  }

  readonly indexing = (share: number): void => this.drawShare("Indexing", share);
  readonly embedding = (share: number): void => this.drawShare("Making vectors", share);

  private drawShare(title: string, share: number): void {
    const percent = Math.round(100 * share);
    this.draw(title, percent / 100, `${percent} %`);
  }

  /** Off a terminal, a bar is a line at each quarter of the way. */
  private draw(title: string, share: number, amount: string): void {
    if (this.quiet) return;
    if (this.stream.isTTY) {
      const filled = Math.round(share * BAR_WIDTH);
      const text = `  ${"█".repeat(filled)}${"░".repeat(BAR_WIDTH - filled)} ${amount} ${title}`;
      this.stream.write(`\r\x1b[2K${printable(text).slice(0, (this.stream.columns || 80) - 1)}`);
      this.barShown = true;
    } else if (this.quarters.get(title) !== Math.floor(share * 4)) {
      this.quarters.set(title, Math.floor(share * 4));
      this.line(`  ${title}: ${amount}`);
    }
  }

  clear(): void {
    if (this.barShown) this.stream.write("\r\x1b[2K");
    this.barShown = false;
  }

  private showStep(event: ResearchEvent): void {
    const took = "duration_ms" in event ? ` (${(event.duration_ms / 1000).toFixed(1)} s)` : "";
    if (event.type === "prepared") this.line(`${PREPARED[event.step]}: ${event.summary}${took}`);
    if (event.type === "run_started")
      this.line(`${event.resumed ? "Resuming" : "Starting"} --task-id ${event.task_id}`);
    if (event.type === "phase_started") this.line(`Phase ${event.phase}: ${event.name}`);
    if (event.type === "checkpoint") this.line(`  ${event.name}: ${event.summary}${took}`);
    if (event.type === "provisional") this.showProvisional(event.answer);
    if (event.type === "progress" && (this.stream.isTTY || event.total > LONG_JOB_TASKS))
      this.bar(event.task, event.done, event.total);
    if (event.type === "download" && (event.total_bytes ?? MEGABYTE) >= MEGABYTE) {
      const megabytes = (bytes: number) => Math.round(bytes / MEGABYTE);
      this.bar(
        `Downloading ${event.model} ${event.file}`,
        megabytes(event.received_bytes),
        event.total_bytes && megabytes(event.total_bytes),
        " MB",
      );
    }
  }

  /** Its first line, whenever that changes. */
  private showProvisional(answer: string): void {
    const [first = ""] = answer.split("\n");
    if (first !== this.provisional) this.line(`  Provisional answer: ${first}`);
    this.provisional = first;
  }

  /** Printed even when quiet. */
  line(text: string): void {
    this.clear();
    this.stream.write(`${printable(text)}\n`);
  }
}
