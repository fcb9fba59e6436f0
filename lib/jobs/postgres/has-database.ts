import type { Runtime } from "../../runs/runtime.js";
import { databaseUrlIn } from "../../storage/database-url.js";

export const hasDatabase = (env: Runtime["env"]): boolean => databaseUrlIn(env) !== undefined;
