import { baseRules, type RuleSet } from "./rule-set.js";
import { CONSTANTS_1 } from "./version-1.js";

export const RULES_2: RuleSet = { version: 2, ...baseRules(CONSTANTS_1) };
