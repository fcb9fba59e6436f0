import type { Runtime } from "../../../platform/runtime/runtime.js";
import { enterLibrary } from "./library-table.js";
import { machineOf, usingDatabase } from "./shared-libraries.js";
import { readSpaces, tableOf } from "./space-table.js";

const TABLES = [
  "roots",
  "files",
  "originals",
  "grown_originals",
  "documents",
  "removed",
  "chunks",
  "terms",
  "vectors",
  "spaces",
];

/** Its rows go by its number, so only the name changes. */
export const renameShared = (from: string, to: string, runtime: Runtime) =>
  usingDatabase(runtime, async ({ query }) => {
    await query("UPDATE research.libraries SET name = $2 WHERE name = $1", [from, to]);
  });

export const deleteShared = (name: string, runtime: Runtime) =>
  usingDatabase(runtime, async (database) => {
    const { write } = await enterLibrary(database, name, machineOf(runtime));
    await write(async (scope) => {
      const { query, library } = scope;
      for (const space of await readSpaces(scope)) await query(`DROP TABLE IF EXISTS ${tableOf(space)}`);
      for (const table of TABLES) await query(`DELETE FROM research.library_${table} WHERE library = $1`, [library]);
      await query("DELETE FROM research.libraries WHERE number = $1", [library]);
    });
  });
