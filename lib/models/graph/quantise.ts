/** Not 127: the AVX2 kernel adds pairs of products in 16 bits, and larger weights saturate it. */
const LARGEST_INT8 = 63;

/** For a matrix with one row an output: the step between that output's int8 values. */
export function int8Scales(weights: Float32Array, outputs: number, limit = LARGEST_INT8): Float32Array {
  const inputs = weights.length / outputs;
  return Float32Array.from({ length: outputs }, (_, output) => {
    let largest = 0;
    for (let at = output * inputs; at < (output + 1) * inputs; at++) {
      largest = Math.max(largest, Math.abs(weights[at] ?? 0));
    }
    return largest / limit || 1;
  });
}

/** The same matrix in int8, transposed to one column an output. */
export function int8Columns(weights: Float32Array, outputs: number): Int8Array {
  const inputs = weights.length / outputs;
  const columns = new Int8Array(weights.length);
  int8Scales(weights, outputs).forEach((scale, output) => {
    for (let input = 0; input < inputs; input++) {
      columns[input * outputs + output] = Math.round((weights[output * inputs + input] ?? 0) / scale);
    }
  });
  return columns;
}

/** `MatMulNBits` stores a weight as an unsigned byte, with this for zero. */
const ZERO_BYTE = 128;
const LARGEST_IN_BLOCK = 127;

/** The step between the values of each block of `size` neighbouring weights. */
export function blockScales(weights: Float32Array, size: number): Float32Array {
  return int8Scales(weights, weights.length / size, LARGEST_IN_BLOCK);
}

/** The same weights as bytes, in the same order. */
export function blockBytes(weights: Float32Array, size: number): Uint8Array {
  const bytes = new Uint8Array(weights.length);
  blockScales(weights, size).forEach((scale, block) => {
    for (let at = block * size; at < (block + 1) * size; at++) {
      bytes[at] = Math.floor((weights[at] ?? 0) / scale + ZERO_BYTE + 0.5);
    }
  });
  return bytes;
}
