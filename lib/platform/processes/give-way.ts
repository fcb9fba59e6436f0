import { writeFile } from "node:fs/promises";
import { constants, getPriority, setPriority } from "node:os";

/** Only root may raise a priority, and the parent may itself run at a low one. Threads started later inherit it. */
export function lowerPriority(niceness: number): void {
  setPriority(Math.min(constants.priority.PRIORITY_LOW, getPriority() + niceness));
}

/** It then gets a third of the time that a rival gets, so it is slowed and never stopped. */
const BACKGROUND_NICENESS = 5;

/**
 * Lets a `Child` give way to the processes beside it. Linux shares time out among sessions before it looks at a
 * process's priority, and a child is a session of its own, so that is lowered too. Other systems have no such file.
 */
export async function giveWay(): Promise<void> {
  lowerPriority(BACKGROUND_NICENESS);
  await writeFile("/proc/self/autogroup", String(BACKGROUND_NICENESS), { flag: "r+" }).catch(() => {});
}
