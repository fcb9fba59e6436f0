import { CURRENT_RULES } from "../rules/registry.js";

export const { sharedProvenance, provenanceKeys } = CURRENT_RULES;
