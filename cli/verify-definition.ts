import type { Argv } from "yargs";

export function addVerifyCommands(_cli: Argv, _signal: AbortSignal): void {}
