import { open, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { create, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import {
  type AttributeProtoSchema,
  AttributeProto_AttributeType as AttributeType,
  TensorProto_DataLocation as DataLocation,
  TensorProto_DataType as DataType,
  ModelProtoSchema,
  type NodeProtoSchema,
  type TensorProtoSchema,
  type ValueInfoProtoSchema,
} from "onnx-buf";
import { GRAPH_DATA_FILE, GRAPH_FILE } from "./graph-files.js";

/** The name of a tensor in the graph. */
export type Value = string;

type Weights = Float32Array | Int8Array | Uint8Array;
type Attribute = number | number[] | { float: number };

const TYPES = { float32: DataType.FLOAT, int8: DataType.INT8, uint8: DataType.UINT8, int32: DataType.INT32 };
const CONTRIB_DOMAIN = "com.microsoft";
const CONTRIB_OPERATORS = new Set(["DynamicQuantizeMatMul", "FastGelu", "FusedMatMul", "Gelu", "MatMulNBits"]);
/** Lets ONNX Runtime map each weight from the file rather than copy it. */
const ALIGNMENT_BYTES = 4096;

/** Collects an ONNX graph. Weights are given as functions, so that `write` holds one in memory at a time. */
export class GraphWriter {
  readonly #nodes: MessageInitShape<typeof NodeProtoSchema>[] = [];
  readonly #inputs: MessageInitShape<typeof ValueInfoProtoSchema>[] = [];
  readonly #constants: MessageInitShape<typeof TensorProtoSchema>[] = [];
  readonly #weights = new Map<Value, { dataType: DataType; shape: number[]; load(): Weights }>();

  input(name: string, type: keyof typeof TYPES): Value {
    this.#inputs.push(valueInfo(name, TYPES[type]));
    return name;
  }

  integers(...values: number[]): Value {
    const name = `integers_${this.#constants.length}`;
    this.#constants.push({
      name,
      dataType: DataType.INT64,
      dims: [BigInt(values.length)],
      int64Data: values.map(BigInt),
    });
    return name;
  }

  weight(name: string, type: "float32" | "int8" | "uint8", shape: number[], load: () => Weights): Value {
    this.#weights.set(name, { dataType: TYPES[type], shape, load });
    return name;
  }

  node(operator: string, inputs: Value[], attributes: Record<string, Attribute> = {}): Value {
    const name = `${operator}_${this.#nodes.length}`;
    this.#nodes.push({
      name,
      opType: operator,
      domain: CONTRIB_OPERATORS.has(operator) ? CONTRIB_DOMAIN : "",
      input: inputs,
      output: [name],
      attribute: Object.entries(attributes).map(([key, value]) => attribute(key, value)),
    });
    return name;
  }

  /** Gives a value the name by which a session asks for it. */
  named(value: Value, name: string): Value {
    this.#nodes.push({ name, opType: "Identity", input: [value], output: [name] });
    return name;
  }

  async write(folder: string, ...outputs: Value[]): Promise<void> {
    const initializer = [...this.#constants];
    const file = await open(join(folder, GRAPH_DATA_FILE), "w");
    try {
      let offset = 0;
      for (const [name, { dataType, shape, load }] of this.#weights) {
        const values = load();
        const padding = (ALIGNMENT_BYTES - (values.byteLength % ALIGNMENT_BYTES)) % ALIGNMENT_BYTES;
        await file.appendFile(new Uint8Array(values.buffer, values.byteOffset, values.byteLength));
        await file.appendFile(new Uint8Array(padding));
        const place = { location: GRAPH_DATA_FILE, offset, length: values.byteLength };
        const externalData = Object.entries(place).map(([key, value]) => ({ key, value: String(value) }));
        initializer.push({
          name,
          dataType,
          dims: shape.map(BigInt),
          dataLocation: DataLocation.EXTERNAL,
          externalData,
        });
        offset += values.byteLength + padding;
      }
      await file.sync();
    } finally {
      await file.close();
    }
    const model = create(ModelProtoSchema, {
      irVersion: 8n,
      producerName: "research-orchestrator",
      opsetImport: [{ version: 17n }, { domain: CONTRIB_DOMAIN, version: 1n }],
      graph: {
        name: "model",
        node: this.#nodes,
        initializer,
        input: this.#inputs,
        output: outputs.map((output) => valueInfo(output, DataType.FLOAT)),
      },
    });
    await writeFile(join(folder, GRAPH_FILE), toBinary(ModelProtoSchema, model), { flush: true });
  }
}

function valueInfo(name: string, elemType: DataType): MessageInitShape<typeof ValueInfoProtoSchema> {
  return { name, type: { value: { case: "tensorType", value: { elemType } } } };
}

function attribute(name: string, value: Attribute): MessageInitShape<typeof AttributeProtoSchema> {
  if (typeof value === "number") return { name, type: AttributeType.INT, i: BigInt(value) };
  if (Array.isArray(value)) return { name, type: AttributeType.INTS, ints: value.map(BigInt) };
  return { name, type: AttributeType.FLOAT, f: value.float };
}
