import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { ResearchError } from "../errors.js";
import type { Runtime } from "../runs/runtime.js";
import { homeFolder } from "../settings/resolve-settings.js";
import { openEmbeddedStore } from "./embedded/embedded-store.js";
import { Embedders } from "./embedders.js";
import { LazyReranker } from "./lazy-reranker.js";
import type { LibraryStore } from "./library-store.js";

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

const EXTENSION = ".sqlite";
const NAME = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N} ._-]{0,63}$/u;

const folderOf = ({ settings }: Runtime) => join(homeFolder(settings), "libraries");

function pathOf(name: string, runtime: Runtime): string {
  if (NAME.test(name)) return join(folderOf(runtime), `${name.normalize("NFC")}${EXTENSION}`);
  throw new ResearchError("input-invalid", `${JSON.stringify(name)} cannot be a library's name.`, {
    hint: "Use up to 64 letters, digits, spaces, dots, hyphens and underscores, starting with a letter or digit.",
  });
}

export const libraryExists = async (name: string, runtime: Runtime) => existsSync(pathOf(name, runtime));

function missing(name: string, runtime: Runtime): ResearchError {
  const files = existsSync(folderOf(runtime)) ? readdirSync(folderOf(runtime)) : [];
  const others = files.filter((file) => file.endsWith(EXTENSION)).map((file) => file.slice(0, -EXTENSION.length));
  const start = `Start it with: research library add PATH${name === "default" ? "" : ` --library "${name}"`}`;
  return new ResearchError("library-missing", `There is no library named "${name}".`, {
    hint: others.length > 0 ? `The libraries are: ${others.join(", ")}. ${start}` : start,
  });
}

export function libraryOn(store: LibraryStore, name: string, runtime: Runtime): Library {
  const embedders = new Embedders(store, runtime);
  const said = new Set<string>();
  const notify = (message: string) => {
    if (!said.has(message)) runtime.emit({ type: "notice", message });
    said.add(message);
  };
  const reranker = new LazyReranker(runtime, notify);
  const close = async () => {
    await Promise.all([embedders.close(), reranker.close()]);
    await store.close();
  };
  return { name, store, embedders, reranker, notify, runtime, close };
}

export async function openLibrary(name: string, runtime: Runtime, { create = false } = {}): Promise<Library> {
  if (!create && !(await libraryExists(name, runtime))) throw missing(name, runtime);
  return libraryOn(openEmbeddedStore(pathOf(name, runtime)), name, runtime);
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
