import type { Calibration } from "../../../schemas/calibration.js";
import type { ModelRole, RolePorts } from "../roles/model-roles.js";
import type { Answerer } from "../roles/reader.js";

/** Which defaults to use. The multilingual family has no reranker or reader unless the user names one. */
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

export interface LocalModels extends RolePorts {
  family: ModelFamily;
  /** The reader of a user's own documents. */
  closeReader?(): Promise<{ reader: Answerer; id: string }>;
  revisions: ModelRevision[];
  /** In place of the packaged one. */
  calibration?: Calibration;
  /** Says that a model will soon be asked, so that it loads meanwhile. */
  expect?(role: ModelRole): void;
  /** Inputs actually computed, not served from a cache, and the time spent on them. */
  usage(): Record<ModelRole, { inputs: number; tokens: number; busyMs: number }>;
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
