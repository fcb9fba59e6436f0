import { join } from "node:path";
import { readIfPresent } from "../runs/files.js";
import type { Problem } from "./read-run.js";

export interface StoredJournal {
  lines: Record<string, unknown>[];
  /** The last note of each name. */
  notes: Map<unknown, unknown>;
}

function parseObject(text: string): Record<string, unknown> | undefined {
  try {
    const value = JSON.parse(text);
    return value && typeof value === "object" ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Reads a finished run's journal without changing it. */
export async function readJournal(folder: string): Promise<StoredJournal | { problems: Problem[] }> {
  const file = "journal.jsonl";
  const bytes = await readIfPresent(join(folder, file));
  if (!bytes) return { problems: [{ file, message: "The file is missing." }] };
  const lines = [];
  for (const text of bytes.toString("utf8").trimEnd().split("\n")) {
    const line = parseObject(text);
    if (!line) return { problems: [{ file, line: lines.length + 1, message: "It is not a JSON object." }] };
    lines.push(line);
  }
  return { lines, notes: new Map(lines.filter(({ type }) => type === "note").map(({ name, value }) => [name, value])) };
}
