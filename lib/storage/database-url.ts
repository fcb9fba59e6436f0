import type { Runtime } from "../runs/runtime.js";

/** Answers without loading the driver, which a machine with no database never needs. */
export const databaseUrlIn = (env: Runtime["env"]): string | undefined =>
  env.RESEARCH_DATABASE_URL?.trim() || undefined;
