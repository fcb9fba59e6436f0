import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { CorpusRecord } from "../../../schemas/audit-pack.js";
import type { Settings } from "../../../schemas/settings.js";
import { peekJson, replaceFile } from "../../platform/files/files.js";
import { makeFolder } from "../../platform/files/make-folder.js";
import { sha256 } from "../../platform/hash.js";
import { homeFolder } from "../../platform/settings/resolve-settings.js";
import { isPath } from "../../retrieval/sources/read-sources.js";

const folderIn = (settings: Settings) => join(homeFolder(settings), "places");
const fileOf = ({ name, sha256: texts }: CorpusRecord, settings: Settings) =>
  join(folderIn(settings), `${sha256(`${name} ${texts}`)}.json`);

/**
 * A finished folder names no place on this machine, and one from someone else must not choose what is read here. So the
 * data folder keeps where each corpus was read. The first of `corpora` are those of the paths, in their order.
 */
export async function rememberPlaces(corpora: readonly CorpusRecord[], settings: Settings): Promise<void> {
  for (const [index, path] of settings.sources.filter(isPath).entries()) {
    const corpus = corpora[index];
    if (!corpus?.documents) continue;
    makeFolder(folderIn(settings), 0o700);
    await replaceFile(fileOf(corpus, settings), JSON.stringify(resolve(path)));
  }
}

/** Where this machine read a corpus, if it is still there. */
export async function placeOfCorpus(corpus: CorpusRecord, settings: Settings): Promise<string | undefined> {
  const path = await peekJson(fileOf(corpus, settings));
  return typeof path === "string" && existsSync(path) ? path : undefined;
}
