import type { Argv } from "yargs";

export function addMcpCommand(_cli: Argv, _signal: AbortSignal): void {}
