import { readdir, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { systemCodeOf } from "../errors.js";
import { cleanLine } from "./clean-text.js";
import { isOwnedBySystem } from "./formats.js";
import { fileError } from "./read-text.js";
import type { InputFile } from "./readers/reader.js";

export interface Skipped {
  location: string;
  reason: string;
}

export function isRunFolder(names: readonly string[]): boolean {
  return names.includes("audit_pack.json") || (names.includes("journal.jsonl") && names.includes("scope.json"));
}

/**
 * The files under a folder, in an order that depends on neither locale nor file system. Links are followed, and each
 * real folder is entered once. `ignored` holds real paths.
 */
export async function* walkFolder(root: InputFile, ignored: ReadonlySet<string>): AsyncGenerator<InputFile | Skipped> {
  const entered = new Set<string>();

  async function* visit({ path, location }: InputFile): AsyncGenerator<InputFile | Skipped> {
    let names: string[];
    try {
      const status = await stat(path);
      if (!status.isDirectory()) {
        yield status.isFile() ? { path, location } : { location, reason: "it is not a regular file" };
        return;
      }
      const real = await realpath(path);
      // The folder that was named is read even when runs are written into it.
      if (entered.has(real) || (path !== root.path && ignored.has(real))) return;
      entered.add(real);
      names = await readdir(path);
    } catch (error) {
      if (path === root.path) throw fileError(path, error);
      yield { location, reason: `it cannot be opened (${systemCodeOf(error) ?? "unknown cause"})` };
      return;
    }
    if (isRunFolder(names)) {
      // Runs pile up between one reading and the next, so only a run that was asked for is reported.
      if (path === root.path) yield { location, reason: "it is the folder of a run, which is never evidence" };
      return;
    }
    for (const name of names.filter((name) => !isOwnedBySystem(name)).sort()) {
      yield* visit({ path: join(path, name), location: `${location}/${cleanLine(name)}` });
    }
  }

  yield* visit(root);
}
