import { existsSync, statSync } from "node:fs";
import { ResearchError } from "../../platform/errors.js";
import type { Runtime } from "../../platform/runtime/runtime.js";
import { hasDatabase } from "../../platform/storage/database-url.js";
import { openEmbeddedStore } from "./embedded/embedded-store.js";
import { Embedders } from "./embedders.js";
import { LazyReranker } from "./lazy-reranker.js";
import { checkedName, embeddedNames, embeddedPath } from "./store/embedded-files.js";
import type { LibraryStore } from "./store/library-store.js";

/** An open library, with the models that it loads as it needs them. */
export interface Library {
  name: string;
  store: LibraryStore;
  embedders: Embedders;
  reranker: LazyReranker;
  /** Says each thing once. */
  notify(message: string): void;
  runtime: Runtime;
  close(): Promise<void>;
}

/** The driver is loaded only for those who have a database. */
const shared = () => import("./postgres/shared-libraries.js");

export const isShared = ({ env }: Runtime) => hasDatabase(env);

/** `leftBehind` are the libraries on this machine that a database hides until they are imported. */
export async function findLibraries(runtime: Runtime): Promise<{ names: string[]; leftBehind: string[] }> {
  return isShared(runtime)
    ? (await shared()).sharedLibraries(runtime)
    : { names: embeddedNames(runtime), leftBehind: [] };
}

/** Changes when the library of this name is renamed, deleted, or replaced as from a backup. */
export async function identityOf(name: string, runtime: Runtime): Promise<number | undefined> {
  if (isShared(runtime)) return (await shared()).numberOfLibrary(checkedName(name), runtime);
  return statSync(embeddedPath(name, runtime), { throwIfNoEntry: false })?.ino;
}

export const leftBehindNote = (name: string, runtime: Runtime): [fact: string, remedy: string] => [
  `${embeddedPath(name, runtime)} is not used while RESEARCH_DATABASE_URL is set.`,
  `Copy it to the database with: research library import "${name}"`,
];

async function lookFor(name: string, runtime: Runtime) {
  const path = embeddedPath(name, runtime);
  if (!isShared(runtime) && existsSync(path)) return { exists: true, names: [], notes: [] };
  const { names, leftBehind } = await findLibraries(runtime);
  const exists = names.includes(checkedName(name));
  const told = leftBehind.filter((left) => !exists || left === checkedName(name));
  return { exists, names, notes: told.map((left) => leftBehindNote(left, runtime).join(" ")) };
}

export async function libraryExists(name: string, runtime: Runtime): Promise<boolean> {
  const { exists, notes } = await lookFor(name, runtime);
  if (!exists) for (const message of notes) runtime.emit({ type: "notice", message });
  return exists;
}

function missing(name: string, others: readonly string[], runtime: Runtime): ResearchError {
  const start = `Start it with: research library add PATH${name === "default" ? "" : ` --library "${name}"`}`;
  const place = isShared(runtime) ? " in the database" : "";
  return new ResearchError("library-missing", `There is no library named "${name}"${place}.`, {
    hint: others.length > 0 ? `The libraries are: ${others.join(", ")}. ${start}` : start,
  });
}

export function sayingOnce({ emit }: Runtime): Library["notify"] {
  const said = new Set<string>();
  return (message) => {
    if (!said.has(message)) emit({ type: "notice", message });
    said.add(message);
  };
}

export function libraryOn(store: LibraryStore, name: string, runtime: Runtime): Library {
  const embedders = new Embedders(store, runtime);
  const notify = sayingOnce(runtime);
  const reranker = new LazyReranker(runtime, notify);
  const close = async () => {
    await Promise.all([embedders.close(), reranker.close()]);
    await store.close();
  };
  return { name, store, embedders, reranker, notify, runtime, close };
}

export async function openLibrary(name: string, runtime: Runtime, { create = false } = {}): Promise<Library> {
  if (create && !isShared(runtime)) return libraryOn(openEmbeddedStore(embeddedPath(name, runtime)), name, runtime);
  const { exists, names, notes } = await lookFor(name, runtime);
  for (const message of notes) runtime.emit({ type: "notice", message });
  if (!create && !exists) throw missing(name, names, runtime);
  const store = isShared(runtime)
    ? await (await shared()).openSharedStore(checkedName(name), runtime)
    : openEmbeddedStore(embeddedPath(name, runtime));
  return libraryOn(store, name, runtime);
}

export async function usingLibrary<Result>(
  opening: Library | Promise<Library>,
  work: (library: Library) => Promise<Result>,
) {
  const library = await opening;
  try {
    return await work(library);
  } finally {
    await library.close();
  }
}
