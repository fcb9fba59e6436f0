import { namedInputs } from "../../lib/documents/named-inputs.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { passwordsIn } from "../../lib/platform/settings/passwords.js";
import { addPaths, syncLibrary } from "../../lib/retrieval/library/add-and-sync.js";
import type { FileOutcome } from "../../lib/retrieval/library/file-outcome.js";
import type { IngestOptions } from "../../lib/retrieval/library/ingest.js";
import { openLibrary, usingLibrary } from "../../lib/retrieval/library/library.js";

export interface LibraryChange {
  name: string;
  files: FileOutcome[];
}

const withPasswords = <Options extends IngestOptions>(options: Options, { env }: Runtime): Options => ({
  ...options,
  passwords: [...(options.passwords ?? []), ...passwordsIn(env)],
});

/** The making of vectors gives way to a question that is asked meanwhile. */
const open = (runtime: Runtime, options = {}) =>
  openLibrary(runtime.settings.library, { ...runtime, isBackground: true }, options);

/** Adds files and folders to the settings' library, which is made only if they all exist. */
export async function addFiles(
  paths: readonly string[],
  options: IngestOptions & { tags: string[] },
  runtime: Runtime,
): Promise<LibraryChange> {
  await namedInputs(paths);
  const reading = withPasswords(options, runtime);
  return usingLibrary(open(runtime, { create: true }), async (library) => ({
    name: library.name,
    files: await addPaths(library, paths, reading),
  }));
}

export async function syncFiles(
  options: IngestOptions & { rebuild?: boolean | undefined },
  runtime: Runtime,
): Promise<LibraryChange> {
  const reading = withPasswords(options, runtime);
  return usingLibrary(open(runtime), async (library) => ({
    name: library.name,
    files: await syncLibrary(library, reading),
  }));
}
