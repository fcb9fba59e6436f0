import { hostname } from "node:os";
import type { Runtime } from "../../../platform/runtime/runtime.js";
import { type Database, openDatabase } from "../../../platform/storage/postgres.js";
import { embeddedNames, embeddedPath } from "../store/embedded-files.js";
import type { LibraryStore } from "../store/library-store.js";
import { openPostgresStore } from "./postgres-store.js";
import { listLibraries } from "./schema.js";

/** A path means something only on the machine that it was added on. */
export const machineOf = ({ env }: Runtime) => env.RESEARCH_MACHINE?.trim() || hostname();

export const importMark = (machine: string, path: string) => `${machine}:${path}`;

/** The runs of one process share a pool, which outlasts each of them. */
function connect(runtime: Runtime): Database {
  if (!runtime.shared) return openDatabase(runtime);
  const key = ["library-database", runtime.env.RESEARCH_DATABASE_URL, runtime.settings.offline];
  const kept = runtime.shared.keep(
    key,
    () => openDatabase(runtime),
    (database) => database.close(),
  );
  return { ...kept, close: async () => {} };
}

export async function usingDatabase<Result>(runtime: Runtime, work: (database: Database) => Promise<Result>) {
  const database = connect(runtime);
  try {
    return await work(database);
  } finally {
    await database.close();
  }
}

/** The database's libraries, and those on this machine that have not been imported. */
export async function sharedLibraries(runtime: Runtime): Promise<{ names: string[]; leftBehind: string[] }> {
  const libraries = await usingDatabase(runtime, listLibraries);
  const imported = new Set(libraries.flatMap(({ imports }) => imports));
  const isLeft = (name: string) => !imported.has(importMark(machineOf(runtime), embeddedPath(name, runtime)));
  return { names: libraries.map(({ name }) => name), leftBehind: embeddedNames(runtime).filter(isLeft) };
}

export const numberOfLibrary = async (name: string, runtime: Runtime) =>
  (await usingDatabase(runtime, listLibraries)).find((library) => library.name === name)?.number;

export async function openSharedStore(name: string, runtime: Runtime): Promise<LibraryStore> {
  const database = connect(runtime);
  return openPostgresStore(database, name, machineOf(runtime)).catch(async (error: unknown) => {
    await database.close();
    throw error;
  });
}
