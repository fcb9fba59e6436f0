import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { LineArtifact, RowOf, TextArtifact } from "../../schemas/artifacts.js";
import { sha256 } from "../hash.js";
import { ArtifactWriter } from "./artifact-writer.js";
import type { Journal } from "./journal.js";

/** The files that hold what the rules alone cannot work out again: judgements, provenance and wording. */
export const NOTED_FILES = [
  "sources.jsonl",
  "evidence.jsonl",
  "verified_claims.jsonl",
  "final_report.md",
  "final_report.html",
];

export const lineDigests = (text: string) => text.split("\n").map((line) => sha256(line).slice(0, 12));

/** Notes in the journal a digest of each line that it writes to those files, for an audit to compare. */
export class NotingWriter extends ArtifactWriter {
  constructor(
    folder: string,
    private readonly journal: Journal,
    options: { beforeWrite?: () => Promise<void> } = {},
  ) {
    super(folder, options);
  }

  override async writeLines<Name extends LineArtifact>(name: Name, rows: readonly RowOf<Name>[]): Promise<void> {
    await super.writeLines(name, rows);
    await this.note(name);
  }

  override async writeText(name: TextArtifact, text: string): Promise<void> {
    await super.writeText(name, text);
    await this.note(name);
  }

  private async note(name: string): Promise<void> {
    if (!NOTED_FILES.includes(name)) return;
    await this.journal.note(name, lineDigests(await readFile(join(this.folder, name), "utf8")));
  }
}
