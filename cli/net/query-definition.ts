import type { Argv } from "yargs";

export function addQueryCommands(_group: Argv, _signal: AbortSignal): void {}
