import type { Argv } from "yargs";

export function addExportCommands(_cli: Argv, _signal: AbortSignal): void {}
