import Type from "typebox";
import { Share } from "../common/fields.js";
import { means, Section } from "./section.js";

export const ChunkingSettings = Section({
  size_tokens: means(
    "The size of a library's chunks, counted with `cl100k_base`.",
    Type.Integer({ minimum: 32, maximum: 2048, default: 500 }),
  ),
  overlap_tokens: means(
    "How far chunks overlap, in whole sentences and by at most half their size.",
    Type.Integer({ minimum: 0, maximum: 200, default: 50 }),
  ),
});
export type ChunkingSettings = Type.Static<typeof ChunkingSettings>;

export const RetrievalSettings = Section({
  fusion: means(
    "How keyword and vector results are joined: by scaled scores, or by reciprocal rank with k 60.",
    Type.Enum(["scores", "ranks"], { default: "scores" }),
  ),
  semantic_weight: means("The weight of the vectors in a library's search.", Type.With(Share, { default: 0.5 })),
  keyword_weight: means("The weight of the keywords in a library's search.", Type.With(Share, { default: 0.5 })),
  rerank_depth: means(
    "How many of the best chunks are reranked. Unset, a search reranks only a close call, and `ask` the best 20.",
    Type.Optional(Type.Integer({ minimum: 2, maximum: 100 })),
  ),
});
export type RetrievalSettings = Type.Static<typeof RetrievalSettings>;
