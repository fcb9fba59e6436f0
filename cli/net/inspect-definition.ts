import type { Argv } from "yargs";

export function addInspectCommand(_group: Argv, _signal: AbortSignal): void {}
