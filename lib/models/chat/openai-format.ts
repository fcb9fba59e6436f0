import { isRecord } from "../../platform/json.js";
import { unique } from "../../platform/lists.js";
import { LONGEST_TEXT } from "./guides.js";
import { type Offer, offerSchema } from "./refused-parameters.js";

const BLAMED_AS = ["response_format", "json_schema", "json_object", "structured outputs?"];
const BOUNDS = ["minLength", "maxLength", "minItems", "maxItems"];
const LARGEST_BOUND = 100;

/**
 * llama.cpp unrolls each bound into its grammar, enforces nothing at all once that grows too large, and rejects many
 * patterns. The model still reads these in the prompt, and its reply is checked against them.
 */
const isUnsafe = (keyword: string, value: unknown) =>
  keyword === "pattern"
    ? typeof value === "string"
    : BOUNDS.includes(keyword) &&
      typeof value === "number" &&
      value > (keyword === "maxLength" ? LONGEST_TEXT : LARGEST_BOUND);

function typeOf(values: readonly unknown[]): string | string[] {
  const [only = "string", ...others] = unique(values.map((value) => (value === null ? "null" : typeof value)));
  return others.length > 0 ? [only, ...others] : only;
}

/** OpenAI's strict mode wants a type on every schema, every object closed, and every property required. */
function wireSchema(schema: object): { schema: object; strict: boolean } {
  let strict = true;
  const text = JSON.stringify(schema, (keyword, node: unknown) => {
    if (isUnsafe(keyword, node)) return undefined;
    if (isRecord(node) && Array.isArray(node.enum)) return { type: typeOf(node.enum), ...node };
    if (!isRecord(node) || node.type !== "object") return node;
    const { properties, required } = node;
    const isRequired = (name: string) => Array.isArray(required) && required.includes(name);
    strict &&= isRecord(properties) && Object.keys(properties).every(isRequired);
    return isRecord(properties) ? { ...node, additionalProperties: false } : node;
  });
  return { schema: JSON.parse(text), strict };
}

/** The firmest `response_format` that the server has not rejected: the schema, any JSON, or none. */
export function responseFormat(schema: object, offer: Offer): object | undefined {
  if (offerSchema(schema, offer) && offer("json_schema", BLAMED_AS))
    return { type: "json_schema", json_schema: { name: "reply", ...wireSchema(schema) } };
  return offer("json_object", BLAMED_AS) ? { type: "json_object" } : undefined;
}
