import { renameSync, rmSync } from "node:fs";
import { openSqlite } from "../../../platform/storage/sqlite.js";
import { connect } from "./embedded-store.js";
import { storeError } from "./store-errors.js";

const dropLogs = (path: string) => {
  for (const ending of ["-wal", "-shm"]) rmSync(path + ending, { force: true });
};

export function deleteEmbedded(path: string): void {
  rmSync(path);
  dropLogs(path);
}

/** Other processes may have the file open, and SQLite lets no such file be renamed. So it is copied, with writers kept out. */
export function renameEmbedded(from: string, to: string): void {
  const copy = `${to}.partial`;
  const [guard, reader] = [connect(from), openSqlite(from)];
  try {
    guard.transaction(() => {
      rmSync(copy, { force: true });
      reader.run("VACUUM INTO ?", [copy]);
      const copied = openSqlite(copy);
      copied.exec("PRAGMA journal_mode = WAL");
      copied.close();
      dropLogs(to);
      renameSync(copy, to);
      deleteEmbedded(from);
    });
  } catch (error) {
    rmSync(copy, { force: true });
    throw storeError(error, from);
  } finally {
    reader.close();
    guard.close();
  }
}
