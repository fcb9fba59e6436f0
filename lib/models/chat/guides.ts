import Type from "typebox";
import { isRecord } from "../../platform/json.js";

const GUIDE = "x-guide";
export const LONGEST_TEXT = 400;

interface Guide {
  minItems?: number;
  maxItems?: number;
  maxLength?: number;
  enum?: readonly string[];
}

/**
 * Options for a schema: bounds that a server of the user's own builds into its grammar, since a small model would
 * otherwise stop at once or never. No reply is checked against them, so a model that was not held to them loses nothing.
 */
export const guided = (guide: Guide) => ({ [GUIDE]: guide });

/** A sentence or two. A small model can repeat itself inside one string until its tokens run out. */
export const ShortText = Type.String(guided({ maxLength: LONGEST_TEXT }));

/** Whether a grammar may have ended a ShortText in mid-sentence. */
export const isCutOff = (text: string) => [...text].length === LONGEST_TEXT;

/** The schema with its guides as plain bounds. */
export const withGuides = (schema: object): object =>
  JSON.parse(JSON.stringify(schema), (_, node: unknown) => {
    if (!isRecord(node) || !isRecord(node[GUIDE])) return node;
    const { [GUIDE]: guide, ...rest } = node;
    return Object.assign(rest, guide);
  });

export const withoutGuides = (schema: object): object =>
  JSON.parse(JSON.stringify(schema), (keyword, node: unknown) => (keyword === GUIDE ? undefined : node));
