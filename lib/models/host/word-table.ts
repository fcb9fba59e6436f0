import { Safetensors } from "../graph/safetensors.js";

/** About 6 MB for an embedder. */
const REMEMBERED_ROWS = 4096;

/** Gives the vectors of tokens, one after another. Each row that is not remembered costs a read from the checkpoint. */
export function wordTable(
  checkpointPath: string,
  table: string,
  width: number,
): (ids: readonly number[]) => Float32Array {
  const checkpoint = new Safetensors(checkpointPath);
  const remembered = new Map<number, Float32Array>();
  return (ids) => {
    const vectors = new Float32Array(ids.length * width);
    ids.forEach((id, at) => {
      if (remembered.size === REMEMBERED_ROWS) remembered.clear();
      const row = remembered.get(id) ?? checkpoint.row(table, id);
      remembered.set(id, row);
      vectors.set(row, at * width);
    });
    return vectors;
  };
}
