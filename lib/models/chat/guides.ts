import { isRecord } from "../../platform/json.js";

const GUIDE = "x-guide";

interface Guide {
  minItems?: number;
  maxItems?: number;
  minLength?: number;
  maxLength?: number;
  enum?: readonly string[];
}

/**
 * Options for a schema: bounds that a server of the user's own builds into its grammar, since a small model would
 * otherwise stop at once or never. No reply is checked against them, so a model that was not held to them loses nothing.
 */
export const guided = (guide: Guide) => ({ [GUIDE]: guide });

/** The schema with its guides as plain bounds. */
export const withGuides = (schema: object): object =>
  JSON.parse(JSON.stringify(schema), (_, node: unknown) => {
    if (!isRecord(node) || !isRecord(node[GUIDE])) return node;
    const { [GUIDE]: guide, ...rest } = node;
    return Object.assign(rest, guide);
  });

export const withoutGuides = (schema: object): object =>
  JSON.parse(JSON.stringify(schema), (keyword, node: unknown) => (keyword === GUIDE ? undefined : node));
