import type { Database, Queries } from "../../../platform/storage/postgres.js";
import type { Scope } from "./schema.js";

/** Statistics lag behind a library that is being filled, and compiling a search takes longer than running it. */
const PLANNING = "SET LOCAL enable_seqscan = off; SET LOCAL jit = off; SET LOCAL work_mem = '32MB'";

export const CHUNKS_A_STATEMENT = 500;

export function transactionsOn(database: Database, about: Omit<Scope, keyof Queries>) {
  const within =
    (start: string) =>
    <Result>(work: (scope: Scope) => Promise<Result>) =>
      database.transaction(async (queries) => {
        await queries.query(`${start}; ${PLANNING}`);
        return work({ ...queries, ...about });
      });
  return {
    /** All its statements see one state. */
    read: within("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"),
    /** The writers of one library take turns. */
    write: within(
      `SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
       UPDATE research.libraries SET revision = revision + 1 WHERE number = ${about.library}`,
    ),
  };
}

/** Rows of `INSERT INTO table (library, …columns)`, sent as one array a column. `columns` maps names to types. */
export async function insertRows(
  scope: Scope,
  table: string,
  columns: Record<string, string>,
  rows: readonly Record<string, unknown>[],
  onConflict = "",
): Promise<void> {
  if (rows.length === 0) return;
  const names = Object.keys(columns);
  // An array of arrays would be flattened, so each travels as its text.
  const arrays = Object.values(columns).map((type, at) => `$${at + 2}::${type.endsWith("[]") ? "text" : type}[]`);
  await scope.query(
    `INSERT INTO research.${table} (library, ${names})
     SELECT $1, ${names.map((name) => `${name}::${columns[name]}`)} FROM unnest(${arrays}) AS given(${names}) ${onConflict}`,
    [scope.library, ...names.map((name) => rows.map((row) => row[name]))],
  );
}
