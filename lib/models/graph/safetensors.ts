import { closeSync, fstatSync, openSync, readSync } from "node:fs";

interface Entry {
  dtype: string;
  shape: number[];
  data_offsets: [number, number];
}

const MAX_HEADER_BYTES = 2 ** 24;
const BYTES_PER_VALUE: Record<string, number> = { F32: 4, F16: 2, BF16: 2 };

const FLOAT16 = Float32Array.from({ length: 2 ** 16 }, (_, bits) => {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >> 10) & 0x1f;
  const fraction = (bits & 0x3ff) / 0x400;
  if (exponent === 0x1f) return fraction === 0 ? sign * Number.POSITIVE_INFINITY : Number.NaN;
  return sign * (exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15));
});

/** Reads single tensors, or single rows, of a checkpoint as float32. Names omit the architecture's prefix. */
export class Safetensors {
  readonly #descriptor: number;
  readonly #dataStart: number;
  readonly #entries: Map<string, Entry>;

  constructor(path: string) {
    this.#descriptor = openSync(path, "r");
    const length = Buffer.alloc(8);
    this.#read(length, 0);
    const headerBytes = Number(length.readBigUInt64LE());
    if (headerBytes > MAX_HEADER_BYTES) throw new Error("model.safetensors is not a safetensors file.");
    const header = Buffer.alloc(headerBytes);
    this.#read(header, 8);
    this.#dataStart = 8 + headerBytes;
    const { __metadata__, ...entries } = JSON.parse(header.toString()) as Record<string, Entry>;
    const dataBytes = fstatSync(this.#descriptor).size - this.#dataStart;
    if (Object.values(entries).some((entry) => entry.data_offsets[1] > dataBytes)) throw cutShort();
    this.#entries = new Map(Object.entries(entries).map(([name, entry]) => [plainName(name), entry]));
  }

  shape(name: string): number[] {
    return this.#entry(name).shape;
  }

  tensor(name: string): Float32Array {
    const entry = this.#entry(name);
    const count = entry.shape.reduce((product, size) => product * size, 1);
    return this.#values(entry, 0, count);
  }

  row(name: string, index: number): Float32Array {
    const entry = this.#entry(name);
    const [height = 0, width = 0] = entry.shape;
    if (index >= height) throw new Error("the tokenizer does not belong to these weights.");
    return this.#values(entry, index * width, width);
  }

  close(): void {
    closeSync(this.#descriptor);
  }

  #entry(name: string): Entry {
    const entry = this.#entries.get(name);
    if (!entry) throw new Error(`model.safetensors has no tensor ${name}.`);
    return entry;
  }

  #values({ dtype, data_offsets: [start] }: Entry, first: number, count: number): Float32Array {
    const valueBytes = BYTES_PER_VALUE[dtype];
    if (!valueBytes) throw new Error(`weights of type ${dtype} are not supported.`);
    const stored = new Uint8Array(count * valueBytes);
    this.#read(stored, this.#dataStart + start + first * valueBytes);
    if (dtype === "F32") return new Float32Array(stored.buffer);

    const halves = new Uint16Array(stored.buffer);
    const values = new Float32Array(halves.length);
    if (dtype === "F16") {
      for (let at = 0; at < halves.length; at++) values[at] = FLOAT16[halves[at] ?? 0] ?? 0;
    } else {
      const bits = new Uint32Array(values.buffer);
      for (let at = 0; at < halves.length; at++) bits[at] = (halves[at] ?? 0) << 16;
    }
    return values;
  }

  #read(into: Uint8Array, position: number): void {
    if (readSync(this.#descriptor, into, 0, into.length, position) < into.length) throw cutShort();
  }
}

const cutShort = () => new Error("model.safetensors is cut short.");

/** Checkpoints converted from TensorFlow call a norm's weight and bias gamma and beta. */
function plainName(name: string): string {
  return name
    .replace(/^(bert|deberta)\./, "")
    .replace(/\.gamma$/, ".weight")
    .replace(/\.beta$/, ".bias");
}
