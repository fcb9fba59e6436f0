import type { Value } from "./graph-writer.js";
import type { Layers } from "./layers.js";

/** Gives the last hidden state of every token, or of the first alone. */
export function bert(layers: Layers, firstTokenOnly: boolean): Value {
  const { graph } = layers;
  const lookUp = (table: string, input: string) =>
    graph.node("Gather", [layers.tensor(`embeddings.${table}.weight`), graph.input(input, "int32")]);
  const typed = graph.node("Add", [
    graph.input("word_vectors", "float32"),
    lookUp("token_type_embeddings", "segments"),
  ]);
  return layers.encoder(
    graph.node("Add", [typed, lookUp("position_embeddings", "positions")]),
    { projectionSuffix: "", scores: ({ queries, keys }) => layers.similarity(queries, keys, 1) },
    firstTokenOnly,
  );
}
