import { CURRENT_RULES } from "../rules/registry.js";

export { searchedClaims } from "../rules/outcomes.js";

export const { verifyOutcome } = CURRENT_RULES;
