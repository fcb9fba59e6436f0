import type { Value } from "./graph-writer.js";
import type { Layers } from "./layers.js";

/** Content to content, content to position, and position to content. */
const TERMS = 3;

/** DeBERTa-v3. Gives the last hidden state of every token, or of the first alone. */
export function deberta(layers: Layers, firstTokenOnly: boolean): Value {
  const { graph, config } = layers;
  const distances = layers.norm(layers.tensor("encoder.rel_embeddings.weight"), "encoder.LayerNorm");
  const rowsInUse = graph.input("distance_rows", "int32");
  const pairRows = graph.node("Expand", [graph.input("pair_rows", "int32"), graph.integers(config.heads, 1, 1)]);

  return layers.encoder(
    graph.input("word_vectors", "float32"),
    {
      projectionSuffix: "_proj",
      scores({ queries, keys, projection, oneRow }) {
        // Projecting the whole table needs no input, so ONNX Runtime does it once, as it loads the graph.
        const projected = (part: string) =>
          graph.node("Gather", [layers.byHead(layers.exactDense(distances, projection(part))), rowsInUse], { axis: 1 });
        const rows = oneRow ? layers.firstRow(pairRows, 1) : pairRows;
        const toPosition = layers.similarity(queries, projected("key"), TERMS);
        const fromPosition = layers.similarity(projected("query"), keys, TERMS);
        return graph.node("Sum", [
          layers.similarity(queries, keys, TERMS),
          graph.node("GatherElements", [toPosition, rows], { axis: 2 }),
          graph.node("GatherElements", [fromPosition, rows], { axis: 1 }),
        ]);
      },
    },
    firstTokenOnly,
  );
}
