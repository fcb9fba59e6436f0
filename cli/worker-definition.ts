import type { Argv } from "yargs";

export function addWorkerCommand(_cli: Argv, _signal: AbortSignal): void {}
