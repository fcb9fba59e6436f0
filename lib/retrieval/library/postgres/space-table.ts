import { sum } from "../../../platform/lists.js";
import { assertWidth } from "../store/embedder-differs.js";
import type { Scope } from "./schema.js";

/** The chunks of one library that one embedder made vectors for. Those without vectors have the name null. */
export interface Space {
  number: number;
  name: string | null;
  width: number;
  chunks: number;
  /** Of all its chunks, in terms. */
  length: number;
}

/** Documents by number, and how many chunks they have in each space. */
export interface Allowed {
  documents: number[];
  chunks: ReadonlyMap<string | null, number>;
}

/** Up to this many vectors, comparing them all is about as quick as the index, and misses none. */
const EXACT_CHUNKS = 2000;
/** A narrow search can stay inside one large topic and miss a nearer one, so more is read than is kept. */
const BREADTH = 4;
const MAX_EF_SEARCH = 1000;

/** HNSW takes 2,000 dimensions, or 4,000 at half precision. */
const indexedType = (width: number) => (width <= 2000 ? "vector" : width <= 4000 ? "halfvec" : undefined);
const literal = (vector: Float32Array) => `[${vector.join()}]`;

export const tableOf = ({ number }: Space) => `research.library_space_${number}`;

export const readSpaces = ({ query, library }: Scope) =>
  query<Space>("SELECT number, name, width, chunks, length FROM research.library_spaces WHERE library = $1", [library]);

/** A table for each space keeps one library's index free of the others' rows, and their writers out of its way. */
export async function spaceFor(scope: Scope, name: string | null, width: number): Promise<Space> {
  const known = (await readSpaces(scope)).find((space) => space.name === name);
  if (known?.width === width) return known;
  if (known) {
    if (known.chunks > 0) assertWidth(known.width, width);
    await scope.query(
      `DROP TABLE ${tableOf(known)}; DELETE FROM research.library_spaces WHERE number = ${known.number}`,
    );
  }
  const [space] = (await scope.query<Space>(
    "INSERT INTO research.library_spaces (library, name, width) VALUES ($1, $2, $3) RETURNING *",
    [scope.library, name, width],
  )) as [Space];
  if (name === null) return space;
  const type = indexedType(width);
  await scope.query(
    `CREATE TABLE ${tableOf(space)} (chunk integer PRIMARY KEY, document integer NOT NULL, embedding vector(${width}) NOT NULL);
     CREATE INDEX ON ${tableOf(space)} (document)`,
  );
  if (type)
    await scope.query(
      `CREATE INDEX ON ${tableOf(space)} USING hnsw ((embedding::${type}(${width})) ${type}_ip_ops)
       WITH (m = 16, ef_construction = 100)`,
    );
  return space;
}

/** Counts chunks into a space, or out of it. */
export const resize = ({ query }: Scope, space: Space, chunks: readonly { length: number }[], sign: 1 | -1) =>
  query("UPDATE research.library_spaces SET chunks = chunks + $2, length = length + $3 WHERE number = $1", [
    space.number,
    sign * chunks.length,
    sign * sum(chunks.map(({ length }) => length)),
  ]);

export async function addEmbeddings(
  { query }: Scope,
  space: Space,
  rows: readonly { chunk: number; document: number; vector: Float32Array }[],
): Promise<void> {
  for (const { vector } of rows) assertWidth(space.width, vector.length);
  await query(
    `INSERT INTO ${tableOf(space)} SELECT * FROM unnest($1::integer[], $2::integer[], $3::text[]::vector[])`,
    [rows.map(({ chunk }) => chunk), rows.map(({ document }) => document), rows.map(({ vector }) => literal(vector))],
  );
}

/** The `depth` nearest chunks, or all that there are. Vectors have length 1, so their product is their cosine. */
export async function nearestChunks(
  scope: Scope,
  space: Space,
  vector: Float32Array,
  depth: number,
  allowed?: Allowed,
) {
  assertWidth(space.width, vector.length);
  const passing = `SELECT chunk, embedding FROM ${tableOf(space)} WHERE $3::integer[] IS NULL OR document = ANY($3)`;
  const nearestOf = async (candidates: string) => {
    const rows = await scope.query<{ chunk: number }>(
      `SELECT chunk FROM (${candidates}) AS candidates ORDER BY inner_product(embedding, $1::vector) DESC, chunk LIMIT $2`,
      [literal(vector), depth, allowed?.documents],
    );
    return rows.map(({ chunk }) => chunk);
  };
  const type = indexedType(space.width);
  if (type && (allowed ? (allowed.chunks.get(space.name) ?? 0) : space.chunks) > EXACT_CHUNKS) {
    const breadth = Math.min(MAX_EF_SEARCH, BREADTH * depth);
    await scope.query(`SET LOCAL hnsw.ef_search = ${breadth}; SET LOCAL hnsw.iterative_scan = relaxed_order`);
    const distance = `embedding::${type}(${space.width}) <#> $1::vector::${type}`;
    const found = await nearestOf(`${passing} ORDER BY ${distance} LIMIT ${Math.max(depth, breadth)}`);
    // The scan gives up among many rows that are filtered out or deleted.
    if (found.length === depth) return found;
  }
  return nearestOf(passing);
}

export function cosinesOf({ query }: Scope, space: Space, vector: Float32Array, chunks: readonly number[]) {
  return query<{ chunk: number; cosine: number }>(
    `SELECT chunk, inner_product(embedding, $1::vector) AS cosine FROM ${tableOf(space)} WHERE chunk = ANY($2)`,
    [literal(vector), chunks],
  );
}
