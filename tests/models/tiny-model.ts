import { scratch } from "../support/scratch.js";

const SPECIALS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]"];
const LETTERS = [..."abcdefghijklmnopqrstuvwxyz0123456789"];
export const VOCABULARY = [...SPECIALS, ...LETTERS, ...LETTERS.map((letter) => `##${letter}`)];
const WIDTH = 8;
const POSITIONS = 64;
const NLI_LABELS = ["entailment", "neutral", "contradiction"];

function tokenizer() {
  const special = (id: string, type_id: number) => ({ SpecialToken: { id, type_id } });
  const single = [special("[CLS]", 0), { Sequence: { id: "A", type_id: 0 } }, special("[SEP]", 0)];
  const pair = [...single, { Sequence: { id: "B", type_id: 1 } }, special("[SEP]", 1)];
  return {
    added_tokens: SPECIALS.map((content, id) => ({ id, content, special: true, normalized: false })),
    normalizer: { type: "BertNormalizer", lowercase: true },
    pre_tokenizer: { type: "BertPreTokenizer" },
    post_processor: { type: "TemplateProcessing", single, pair },
    decoder: null,
    model: {
      type: "WordPiece",
      unk_token: "[UNK]",
      continuing_subword_prefix: "##",
      vocab: Object.fromEntries(VOCABULARY.map((token, id) => [token, id])),
    },
  };
}

function weights(labels: number, seed: number): Buffer {
  const shapes: Record<string, number[]> = {
    "embeddings.word_embeddings.weight": [VOCABULARY.length, WIDTH],
    "embeddings.position_embeddings.weight": [POSITIONS, WIDTH],
    "embeddings.token_type_embeddings.weight": [2, WIDTH],
  };
  const add = (name: string, shape: number[]) =>
    Object.assign(shapes, { [`${name}.weight`]: shape, [`${name}.bias`]: shape.slice(0, 1) });
  const layer = "encoder.layer.0";
  for (const owner of ["embeddings", `${layer}.attention.output`, `${layer}.output`])
    add(`${owner}.LayerNorm`, [WIDTH]);
  for (const part of ["query", "key", "value"]) add(`${layer}.attention.self.${part}`, [WIDTH, WIDTH]);
  for (const owner of [`${layer}.attention.output`, `${layer}.intermediate`, `${layer}.output`, "pooler"]) {
    add(`${owner}.dense`, [WIDTH, WIDTH]);
  }
  if (labels > 0) add("classifier", [labels, WIDTH]);
  return checkpoint(shapes, seed);
}

function checkpoint(shapes: Record<string, number[]>, seed: number): Buffer {
  const header: Record<string, unknown> = {};
  let bytes = 0;
  for (const [name, shape] of Object.entries(shapes)) {
    const start = bytes;
    bytes += shape.reduce((product, size) => product * size, 4);
    header[name] = { dtype: "F32", shape, data_offsets: [start, bytes] };
  }
  const json = Buffer.from(JSON.stringify(header));
  const length = Buffer.alloc(8);
  length.writeBigUInt64LE(BigInt(json.length));
  const values = Float32Array.from({ length: bytes / 4 }, (_, at) => Math.sin(at * at + seed));
  return Buffer.concat([length, json, Buffer.from(values.buffer)]);
}

interface TinyOptions {
  labels?: string[];
  seed?: number;
  config?: Record<string, unknown>;
}

/** The files of a one-layer BERT with arbitrary weights, one token a letter and a window of 64. It loads at once. */
export function tinyModel({ labels = [], seed = 0, config = {} }: TinyOptions = {}) {
  const shape = {
    hidden_size: WIDTH,
    num_attention_heads: 2,
    num_hidden_layers: 1,
    max_position_embeddings: POSITIONS,
  };
  return {
    "config.json": JSON.stringify({ model_type: "bert", ...shape, id2label: { ...labels }, ...config }),
    "tokenizer.json": JSON.stringify(tokenizer()),
    "tokenizer_config.json": "{}",
    "model.safetensors": weights(labels.length, seed),
  };
}

/** The files of a one-layer T5 v1.1 with arbitrary weights and the same tokenizer. */
export function tinyReader(config: Record<string, unknown> = {}) {
  const shapes: Record<string, number[]> = {};
  const add = (name: string, ...shape: number[]) => Object.assign(shapes, { [`${name}.weight`]: shape });
  for (const table of ["shared", "lm_head"]) add(table, VOCABULARY.length, WIDTH);
  const stacks = {
    encoder: ["SelfAttention", "DenseReluDense"],
    decoder: ["SelfAttention", "EncDecAttention", "DenseReluDense"],
  };
  for (const [stack, parts] of Object.entries(stacks)) {
    add(`${stack}.final_layer_norm`, WIDTH);
    add(`${stack}.block.0.layer.0.SelfAttention.relative_attention_bias`, 32, 2);
    for (const [index, part] of parts.entries()) {
      const layer = `${stack}.block.0.layer.${index}`;
      add(`${layer}.layer_norm`, WIDTH);
      const matrices = part === "DenseReluDense" ? ["wi_0", "wi_1", "wo"] : ["q", "k", "v", "o"];
      for (const matrix of matrices) add(`${layer}.${part}.${matrix}`, WIDTH, WIDTH);
    }
  }
  const variant = { model_type: "t5", feed_forward_proj: "gated-gelu", tie_word_embeddings: false };
  const shape = { d_model: WIDTH, d_kv: WIDTH / 2, num_heads: 2, num_layers: 1 };
  return {
    ...tinyModel(),
    "config.json": JSON.stringify({ ...variant, ...shape, eos_token_id: SPECIALS.indexOf("[SEP]"), ...config }),
    "model.safetensors": checkpoint(shapes, 0),
  };
}

/** A folder with a tiny model for each role. */
export function tinyChoices() {
  return {
    embedder: scratch(tinyModel()),
    reranker: scratch(tinyModel({ labels: ["score"] })),
    entailer: scratch(tinyModel({ labels: NLI_LABELS })),
    reader: scratch(tinyReader()),
  };
}
