import { rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { nanoid } from "nanoid";
import { ResearchError } from "../../platform/errors.js";
import { namesIn, writing } from "../../platform/files/files.js";
import { readFirstLine } from "../../runs/journal-file.js";
import { assertNotLive } from "../../runs/lease.js";
import type { RunHeader } from "../../runs/run-header.js";
import { statesIn } from "../schedule/file-store.js";
import { assertUnneeded } from "../served/needed-runs.js";
import { folderRun } from "./folder-run.js";

/** A folder is listed for a file's name alone, and anyone's file can be called answer.json or journal.jsonl. */
async function isSurelyRun(folder: string, isOwn: boolean): Promise<boolean> {
  const names = await namesIn(folder);
  if ((await folderRun(folder, names))?.status === "finished") return true;
  const header = await readFirstLine<Partial<RunHeader>>(folder).catch(() => undefined);
  if (header?.format_version && header.task_id && header.settings) return true;
  // A run that has only just begun has not written its first line.
  return isOwn && names.every((name) => name === ".lock" || name === "journal.jsonl");
}

export async function assertFolderRemovable(out: string, { id, isOwn }: { id: string; isOwn: boolean }) {
  assertUnneeded(id, { schedules: await statesIn(out) });
  // Some disks find a folder by its name in another case, which no schedule would know it by.
  const isNamedSo = (await namesIn(out)).some((name) => name.normalize() === id.normalize());
  if (isNamedSo && (await isSurelyRun(join(out, id), isOwn))) return;
  throw new ResearchError("run-unrecognised", `The folder ${id} cannot be read as a run, so it was not deleted.`, {
    hint: "It may hold other files. Look at it on the server, and delete it there.",
  });
}

/** It is hidden first, so that no half of a run is ever listed. Of a link, only the link goes. */
export async function removeFolder(out: string, id: string): Promise<void> {
  const [folder, hidden] = [join(out, id), join(out, `.${nanoid(8)}.partial`)];
  await assertNotLive(folder);
  await writing(folder, async () => {
    await rename(folder, hidden);
    await rm(hidden, { recursive: true, force: true });
  });
}
