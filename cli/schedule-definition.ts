import type { Argv } from "yargs";

export function addScheduleCommand(_cli: Argv, _signal: AbortSignal): void {}
