import { existsSync } from "node:fs";
import type { ModelFamily } from "../../../models/catalogue/ports.js";
import { ResearchError } from "../../../platform/errors.js";
import type { Runtime } from "../../../platform/runtime/runtime.js";
import { type Contents, usingContents } from "../embedded/contents.js";
import { checkedName, embeddedNames, embeddedPath } from "../store/embedded-files.js";
import { prepare, replaceDocuments } from "./document-table.js";
import { readFiles, writeFiles, writeRoot } from "./file-table.js";
import { enterLibrary, recordEmbedder } from "./library-table.js";
import { writeOriginal } from "./original-table.js";
import type { Scope } from "./schema.js";
import { importMark, machineOf, usingDatabase } from "./shared-libraries.js";
import { insertRows } from "./transactions.js";

interface Import {
  source: string;
  /** Its name in the database, if that is another. */
  as: string | undefined;
  onProgress(share: number): void;
}

/** `path` is the embedded library's file. */
type Copying = Pick<Import, "onProgress"> & { path: string; name: string; signal: AbortSignal };

async function copy(contents: Contents, scope: Scope, { path, name, signal, onProgress }: Copying) {
  for (const [family, record] of Object.entries(contents.embedders)) {
    const { space } = await recordEmbedder(scope, family as ModelFamily, record, false);
    if (space === record.space) continue;
    const message = `The database's library "${name}" was embedded with ${space}, and ${path} with ${record.space}.`;
    throw new ResearchError("embedder-differs", message, { hint: "Import it under another name, with --as NAME." });
  }
  const known = new Set((await readFiles(scope)).map((file) => file.path));
  const files = contents.files.filter((file) => !known.has(file.path));
  const isNew = (row: { path: string }) => !known.has(row.path);
  for (const root of contents.roots) await writeRoot(scope, root);
  await writeFiles(scope, files);
  await insertRows(
    scope,
    "library_removed",
    { id: "text", path: "text" },
    contents.removed.filter(isNew),
    "ON CONFLICT DO NOTHING",
  );
  for (const { sha256 } of files) {
    signal.throwIfAborted();
    const content = sha256 && contents.original(sha256);
    if (content) await writeOriginal(scope, { sha256, content });
  }
  let documents = 0;
  for (const { batch, share } of contents.documents()) {
    signal.throwIfAborted();
    const prepared = batch.filter(isNew).map((document) => prepare(document, scope.library));
    await replaceDocuments(scope, prepared);
    documents += prepared.length;
    onProgress(share);
  }
  await scope.query("UPDATE research.libraries SET imports = array_remove(imports, $2) || $2::text WHERE number = $1", [
    scope.library,
    importMark(scope.machine, path),
  ]);
  return {
    files: files.length,
    documents,
    known: contents.files.filter((file) => !isNew(file)).map((file) => file.path),
  };
}

/** Copies a library of this machine in one transaction, with no model. A path that the database has is left as it is. */
export function importEmbedded({ source, as, onProgress }: Import, runtime: Runtime) {
  return usingDatabase(runtime, async (database) => {
    const path = embeddedPath(source, runtime);
    if (!existsSync(path)) {
      const others = embeddedNames(runtime).join(", ");
      throw new ResearchError("library-missing", `There is no library named "${source}" on this machine.`, {
        hint: others ? `Its libraries are: ${others}.` : "It has none. Check RESEARCH_HOME.",
      });
    }
    const name = checkedName(as ?? source);
    return usingContents(path, async (contents) => {
      const { write } = await enterLibrary(database, name, machineOf(runtime));
      const copied = await write((scope) => copy(contents, scope, { path, name, signal: runtime.signal, onProgress }));
      return { library: name, from: path, ...copied };
    });
  });
}
