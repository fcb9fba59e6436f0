import { memoryNames, NEXT_PREFIX, PROBABILITIES } from "./graph-files.js";
import type { Value } from "./graph-writer.js";
import type { T5Layers } from "./t5-layers.js";

/** Reads a prompt. Gives the keys and values that each layer of the decoder attends to, so that no step repeats them. */
export function t5Encoder(layers: T5Layers): Value[] {
  const { graph, config } = layers;
  const bias = layers.positionBias("encoder");
  let states = graph.input("word_vectors", "float32");
  for (let index = 0; index < config.encoderLayers; index++) {
    const layer = `encoder.block.${index}.layer`;
    const name = `${layer}.0.SelfAttention`;
    states = layers.residual(states, `${layer}.0`, (normed) =>
      layers.attention(normed, layers.memory(normed, name), name, bias),
    );
    states = layers.feedForward(states, `${layer}.1`);
  }
  const encoded = layers.norm(states, "encoder.final_layer_norm");
  return Array.from({ length: config.decoderLayers }, (_, index) => {
    const { keys, values } = layers.memory(encoded, `decoder.block.${index}.layer.1.EncDecAttention`);
    const names = memoryNames("prompt", index);
    return [graph.named(keys, names.keys), graph.named(values, names.values)];
  }).flat();
}

/** Takes one token. Gives the probability of every next one, and the reply's keys and values with this token's added. */
export function t5Decoder(layers: T5Layers): Value[] {
  const { graph, config } = layers;
  const bias = layers.positionBias("decoder");
  const extended = (name: string, added: Value) =>
    graph.named(graph.node("Concat", [graph.input(name, "float32"), added], { axis: 1 }), `${NEXT_PREFIX}${name}`);

  const carried: Value[] = [];
  let states = graph.input("word_vectors", "float32");
  for (let index = 0; index < config.decoderLayers; index++) {
    const layer = `decoder.block.${index}.layer`;
    states = layers.residual(states, `${layer}.0`, (normed) => {
      const names = memoryNames("reply", index);
      const added = layers.memory(normed, `${layer}.0.SelfAttention`);
      const reply = { keys: extended(names.keys, added.keys), values: extended(names.values, added.values) };
      carried.push(reply.keys, reply.values);
      return layers.attention(normed, reply, `${layer}.0.SelfAttention`, bias);
    });
    states = layers.residual(states, `${layer}.1`, (normed) => {
      const { keys, values } = memoryNames("prompt", index);
      const prompt = { keys: graph.input(keys, "float32"), values: graph.input(values, "float32") };
      return layers.attention(normed, prompt, `${layer}.1.EncDecAttention`);
    });
    states = layers.feedForward(states, `${layer}.2`);
  }
  const logits = layers.dense(layers.norm(states, "decoder.final_layer_norm"), "lm_head");
  return [graph.named(graph.node("Softmax", [logits]), PROBABILITIES), ...carried];
}
