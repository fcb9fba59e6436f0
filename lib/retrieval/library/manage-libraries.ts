import { ResearchError } from "../../platform/errors.js";
import type { Runtime } from "../../platform/runtime/runtime.js";
import { deleteEmbedded, renameEmbedded } from "./embedded/move-library.js";
import { isShared, libraryExists, openLibrary, usingLibrary } from "./library.js";
import { isReading } from "./reading-mark.js";
import { embeddedPath } from "./store/embedded-files.js";

const shared = () => import("./postgres/move-library.js");

export const inUse = (name: string) =>
  new ResearchError("library-in-use", `The library "${name}" is being added to, asked or researched.`, {
    hint: "Wait for that to end, or stop it.",
  });

async function assertFree(name: string, runtime: Runtime): Promise<void> {
  if (!(await libraryExists(name, runtime))) return;
  throw new ResearchError("library-exists", `There is a library named "${name}" already.`, {
    hint: "Choose another name.",
  });
}

/** No live process, on this machine or on one that has added to the library, may be reading files into it. */
async function assertIdle(name: string, runtime: Runtime): Promise<void> {
  const files = await usingLibrary(openLibrary(name, runtime), ({ store }) => store.files());
  for (const machine of new Set([undefined, ...files.map(({ elsewhere }) => elsewhere)]))
    for (const kind of ["uploads", "files"] as const)
      if (await isReading({ name, runtime }, kind, machine)) throw inUse(name);
}

export async function createLibrary(name: string, runtime: Runtime): Promise<void> {
  await assertFree(name, runtime);
  await (await openLibrary(name, runtime, { create: true })).close();
}

export async function renameLibrary(from: string, to: string, runtime: Runtime): Promise<void> {
  await assertIdle(from, runtime);
  await assertFree(to, runtime);
  if (isShared(runtime)) await (await shared()).renameShared(from, to, runtime);
  else renameEmbedded(embeddedPath(from, runtime), embeddedPath(to, runtime));
}

export async function deleteLibrary(name: string, runtime: Runtime): Promise<void> {
  await assertIdle(name, runtime);
  if (isShared(runtime)) await (await shared()).deleteShared(name, runtime);
  else deleteEmbedded(embeddedPath(name, runtime));
}
