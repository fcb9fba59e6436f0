import type { Argv } from "yargs";

export function addDiagnoseCommand(_group: Argv, _signal: AbortSignal): void {}
