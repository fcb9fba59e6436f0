import { readFile, writeFile } from "node:fs/promises";
import { dirname, join, posix } from "node:path";
import { openZip } from "../../documents/formats/zip/unpack.js";
import { messageOf, ResearchError } from "../../platform/errors.js";
import { makeFolder } from "../../platform/files/make-folder.js";
import { inTemporaryFolder } from "../../platform/files/temporary-folder.js";

const MAX_UNPACKED_MB = 2000;
/** Finder adds this to a zip that it makes. */
const FINDER_FOLDER = "__MACOSX/";

async function unpackRun(path: string, folder: string): Promise<void> {
  const unpacks = (bytes: number) => {
    if (bytes > MAX_UNPACKED_MB * 1e6) throw new Error(`it unpacks to more than ${MAX_UNPACKED_MB} MB`);
  };
  const all = await openZip({ path, location: path, bytes: await readFile(path) }, { unpacks });
  const entries = all.filter(({ name }) => !name.startsWith(FINDER_FOLDER));
  const pack = entries.find(({ name }) => posix.basename(name) === "audit_pack.json");
  if (!pack) throw new Error("it holds no finished run");
  const top = pack.name.slice(0, -"audit_pack.json".length);
  for (const { name, read } of entries) {
    if (!name.startsWith(top) || /(?:^|\/)\.\.(?:\/|$)|[\\:]/.test(name))
      throw new Error(`${JSON.stringify(name)} lies outside the run's folder`);
    const file = join(folder, name.slice(top.length));
    makeFolder(dirname(file));
    // Of two files with one name, the recipient might open the one that was not checked.
    await writeFile(file, await read(), { flag: "wx" });
  }
}

/** Does the work on the run that a zip holds. */
export const withZippedRun = <Result>(path: string, work: (folder: string) => Promise<Result>) =>
  inTemporaryFolder(async (folder) => {
    await unpackRun(path, folder).catch((cause: unknown) => {
      throw new ResearchError("run-damaged", `${path} cannot be read as a zipped run: ${messageOf(cause)}.`, {
        hint: 'Ask for it again, as "research export RUN --format zip" writes it.',
        cause,
      });
    });
    return work(folder);
  });
