import type { Argv } from "yargs";

export function addBatchCommand(_cli: Argv, _signal: AbortSignal): void {}
