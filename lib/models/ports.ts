import type { Calibration } from "../../schemas/calibration.js";

export interface Embedder {
  /** One unit-length vector a text. Text beyond the model's window is embedded in windows, never cut off. */
  embed(texts: readonly string[]): Promise<Float32Array[]>;
}

export interface Reranker {
  /** One logit a passage: higher answers the query better. */
  rerank(query: string, passages: readonly string[]): Promise<number[]>;
}

export interface EntailmentLogits {
  entailment: number;
  neutral: number;
  contradiction: number;
  /** The hidden state that the logits were read from. Empty for a model that was given as model.onnx. */
  state: Float32Array;
}

export interface Entailer {
  entail(pairs: readonly { premise: string; hypothesis: string }[]): Promise<EntailmentLogits[]>;
}

export type ModelRole = "embedder" | "reranker" | "entailer";

/** Which defaults to use. The multilingual family has no reranker unless the user names one. */
export type ModelFamily = "english" | "multilingual";

export interface ModelRevision {
  role: ModelRole;
  /** A hub id, or the name of the folder that the user gave. */
  id: string;
  /** The hub commit, or the SHA-256 of a folder's weights. */
  revision: string;
  precision: string;
  runtime: string;
}

export interface LocalModels {
  family: ModelFamily;
  embedder: Embedder;
  reranker: Reranker | undefined;
  entailer: Entailer;
  revisions: ModelRevision[];
  /** In place of the packaged one. */
  calibration?: Calibration;
  /** Inputs actually computed, not served from a cache, and the time spent on them. */
  usage(): Record<ModelRole, { inputs: number; tokens: number; busyMs: number }>;
  /** True once the process that runs them has ended. */
  hasStopped?(): boolean;
  close(): Promise<void>;
}

export type ModelEvent =
  | { type: "download"; model: string; file: string; received_bytes: number; total_bytes: number | null }
  | { type: "notice"; message: string };

/** The cosine of two unit-length vectors. */
export function cosine(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += (a[index] ?? 0) * (b[index] ?? 0);
  return sum;
}
