/** Raise it whenever the same weights would give a different graph: it keys built graphs and cached scores. */
export const BUILDER_VERSION = 1;

/** What each role's graph gives. An entailer's logits are followed by the state that they were read from. */
export const GRAPH_OUTPUTS = { embedder: "states", reranker: "logits", entailer: "logits-and-state" };

export const GRAPH_FILE = "graph.onnx";
export const GRAPH_DATA_FILE = "weights.bin";
