import type { Argv } from "yargs";

export function addRunsCommands(_cli: Argv, _signal: AbortSignal): void {}
