import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { customAlphabet } from "nanoid";
import { messageOf, ResearchError, systemCodeOf } from "../../platform/errors.js";
import { namesIn } from "../../platform/files/files.js";
import { makeFolder } from "../../platform/files/make-folder.js";
import { syncFolder } from "../../platform/files/sync-folder.js";
import { isRunning } from "../../platform/is-running.js";
import type { Runtime } from "../../platform/runtime/runtime.js";
import { homeFolder } from "../../platform/settings/resolve-settings.js";
import { fileId, uploadPath } from "../library/store/ids.js";

// uploads/ID holds upload.json for good. Until the library has settled file N, it also holds its bytes as N and its
// tries as N.json. The folder is filled under another name, so an upload is there whole or not at all.

const FORMAT = 1;
const RECORD = "upload.json";
const newId = customAlphabet("0123456789abcdefghijklmnopqrstuvwxyz", 20);

export interface UploadRecord {
  agentId: string;
  tags: string[];
  description: string | null;
  addedAt: string;
  files: { fileName: string; bytes: number; sha256?: string }[];
}

export interface Upload extends Omit<UploadRecord, "files"> {
  uploadId: string;
  documentId: string;
  fileName: string;
  bytes: number;
  /** Absent from an upload that an earlier release took. */
  sha256?: string;
  /** In the library. */
  path: string;
  /** On this disk. */
  contentPath: string;
}

export interface Tries {
  /** Also counts those that the server's own death cut short. */
  begun: number;
  failed: number;
}

export const UNTRIED: Tries = { begun: 0, failed: 0 };

/** What a library lists of an upload before it has read it. */
export function fileOf({ path, fileName, tags, sha256, bytes, addedAt }: Upload) {
  return { path, location: fileName, tags, sha256: sha256 ?? null, bytes, addedAt };
}

const rootOf = ({ settings }: Runtime) => resolve(homeFolder(settings), "uploads");
const write = (path: string, value: object) =>
  writeFile(path, JSON.stringify({ format_version: FORMAT, ...value }), { flush: true, mode: 0o600 });

async function read<Value>(path: string): Promise<Value> {
  const { format_version, ...value } = JSON.parse(await readFile(path, "utf8"));
  if (format_version !== FORMAT) throw new Error(`it has format ${format_version}, and this program reads ${FORMAT}`);
  return value;
}

function uploadsOf(root: string, uploadId: string, { files, ...shared }: UploadRecord): Upload[] {
  return files.map((file, number) => {
    const path = uploadPath(`${uploadId}-${number}`, file.fileName);
    const contentPath = join(root, uploadId, String(number));
    return { ...shared, ...file, uploadId, documentId: fileId(path), path, contentPath };
  });
}

function diskError(cause: unknown): unknown {
  const code = cause instanceof ResearchError ? undefined : systemCodeOf(cause);
  if (!code) return cause;
  const [kind, hint] = ["ENOSPC", "EDQUOT"].includes(code)
    ? (["disk-full", "Free some space on the server, and upload it again."] as const)
    : (["folder-unwritable", "Check that the server can write to RESEARCH_HOME."] as const);
  return new ResearchError(kind, `The upload cannot be stored (${code}).`, { hint, cause });
}

/** `fill` puts the files in a folder. They outlast a power cut once this returns, and nothing is left if it throws. */
export async function storeUpload(runtime: Runtime, fill: (folder: string) => Promise<UploadRecord>) {
  const root = rootOf(runtime);
  const uploadId = `upload-${newId()}`;
  const [partial, whole] = [join(root, `partial-${process.pid}-${uploadId}`), join(root, uploadId)];
  try {
    makeFolder(root, 0o700);
    await mkdir(partial);
    const record = await fill(partial);
    await write(join(partial, RECORD), record);
    await syncFolder(partial);
    await rename(partial, whole);
    await syncFolder(root);
    return { uploadId, uploads: uploadsOf(root, uploadId, record) };
  } catch (error) {
    for (const folder of [partial, whole]) await rm(folder, { recursive: true, force: true }).catch(() => {});
    throw diskError(error);
  }
}

export async function saveTries({ contentPath }: Upload, tries: Tries): Promise<void> {
  await write(`${contentPath}.new`, tries);
  await rename(`${contentPath}.new`, `${contentPath}.json`);
}

export async function dropContent({ contentPath }: Upload): Promise<void> {
  for (const ending of ["", ".json", ".new"]) await rm(contentPath + ending, { force: true });
}

const isAnotherServer = (pid: number) => pid !== process.pid && isRunning(pid);

/** Every upload, oldest first, with its tries if it is not settled. What a dead server half received is deleted. */
export async function recoverUploads(runtime: Runtime) {
  const root = rootOf(runtime);
  const found: { upload: Upload; tries: Tries | undefined }[] = [];
  for (const name of await readdir(root).catch(() => [])) {
    try {
      const pid = /^partial-(\d+)-/.exec(name)?.[1];
      if (pid && !isAnotherServer(Number(pid))) await rm(join(root, name), { recursive: true, force: true });
      if (!name.startsWith("upload-")) continue;
      const held = await readdir(join(root, name));
      for (const [number, upload] of uploadsOf(root, name, await read(join(root, name, RECORD))).entries()) {
        const tries = await read<Tries>(`${upload.contentPath}.json`).catch(() => UNTRIED);
        found.push({ upload, tries: held.includes(String(number)) ? tries : undefined });
      }
    } catch (error) {
      runtime.emit({ type: "notice", message: `${join(root, name)} is left as it is: ${messageOf(error)}.` });
    }
  }
  return found.sort((a, b) => a.upload.addedAt.localeCompare(b.upload.addedAt));
}

/** Files the records of a library's uploads under its new name. Without one, they are deleted. */
export async function moveUploads(runtime: Runtime, from: string, to: string | undefined): Promise<void> {
  const root = rootOf(runtime);
  for (const name of await namesIn(root)) {
    const path = join(root, name, RECORD);
    const record = await read<UploadRecord>(path).catch(() => undefined);
    // One that holds bytes has only just come, and starts a new library of that name.
    if (record?.agentId !== from || (await namesIn(join(root, name))).length > 1) continue;
    if (to === undefined) await rm(join(root, name), { recursive: true, force: true });
    else await write(`${path}.new`, { ...record, agentId: to }).then(() => rename(`${path}.new`, path));
  }
}
