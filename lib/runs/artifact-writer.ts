import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import {
  JSON_ARTIFACTS,
  type JsonArtifact,
  LINE_ARTIFACTS,
  type LineArtifact,
  OPTIONAL_TEXT_ARTIFACTS,
  type RowOf,
  TEXT_ARTIFACTS,
  type TextArtifact,
  type ValueOf,
} from "../../schemas/artifacts.js";
import { ResearchError } from "../platform/errors.js";
import { isDesktopFile, listFiles, replaceFile, writing } from "../platform/files/files.js";
import { makeFolder } from "../platform/files/make-folder.js";
import { sha256 } from "../platform/hash.js";
import { schemaProblem } from "../platform/validation.js";

const OUTSIDE_MANIFEST = ["audit_pack.json", "audit_pack.sig", ".lock"];

/** The files that a pack vouches for. Format 1 also lists a desktop's own, which come, change and go. */
export const vouchedFiles = (manifest: Record<string, string>) =>
  new Map(Object.entries(manifest).filter(([name]) => !isDesktopFile(name)));

export const sourcePath = (hash: string) => `sources/${hash}.txt`;

/** The SHA-256 of every file in a run folder that the audit pack vouches for. */
export async function readManifest(folder: string): Promise<Record<string, string>> {
  const entries: [string, string][] = [];
  for (const name of await listFiles(folder)) {
    if (!OUTSIDE_MANIFEST.includes(name)) entries.push([name, sha256(await readFile(join(folder, name)))]);
  }
  return Object.fromEntries(entries);
}

function refuse(name: string, problem: string): never {
  throw new ResearchError("artifact-invalid", `${name} was not written: ${problem}.`, {
    hint: "The schemas in schemas/json say what each file may hold.",
  });
}

function check(name: string, schema: object | undefined, value: unknown): void {
  const problem = schema ? schemaProblem(schema, value) : "no artifact has that name";
  if (problem) refuse(name, problem);
}

/** A schema is compiled at its first use, which for all of them takes a noticeable while. */
export function compileSchemas(): void {
  for (const schema of Object.values({ ...JSON_ARTIFACTS, ...LINE_ARTIFACTS })) schemaProblem(schema, undefined);
}

/** The only writer of a run's files: each is checked against its schema, then replaced atomically. */
export class ArtifactWriter {
  private readonly storedSources = new Set<string>();

  /** `beforeWrite` can forbid a write by throwing. */
  constructor(
    readonly folder: string,
    private readonly options: { beforeWrite?: () => Promise<void> } = {},
  ) {}

  async writeJson<Name extends JsonArtifact>(name: Name, value: ValueOf<Name>): Promise<void> {
    check(name, JSON_ARTIFACTS[name], value);
    await this.write(name, `${JSON.stringify(value, null, 2)}\n`);
  }

  async writeLines<Name extends LineArtifact>(name: Name, rows: readonly RowOf<Name>[]): Promise<void> {
    if (!Object.hasOwn(LINE_ARTIFACTS, name)) refuse(name, "no artifact has that name");
    for (const [index, row] of rows.entries()) check(`${name} (line ${index + 1})`, LINE_ARTIFACTS[name], row);
    await this.write(name, rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
  }

  async writeText(name: TextArtifact, text: string): Promise<void> {
    if (![...TEXT_ARTIFACTS, ...OPTIONAL_TEXT_ARTIFACTS].includes(name)) refuse(name, "no artifact has that name");
    await this.write(name, text);
  }

  /** Stores a source's text under its hash, and returns the path inside the folder. */
  async writeSource(text: string): Promise<string> {
    const path = sourcePath(sha256(text));
    if (!this.storedSources.has(path)) await this.write(path, text);
    this.storedSources.add(path);
    return path;
  }

  private async write(name: string, content: string): Promise<void> {
    await this.options.beforeWrite?.();
    const path = join(this.folder, name);
    await writing(path, async () => makeFolder(dirname(path)));
    await replaceFile(path, content);
  }
}
