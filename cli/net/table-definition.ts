import type { Argv } from "yargs";

export function addTableCommand(_group: Argv, _signal: AbortSignal): void {}
