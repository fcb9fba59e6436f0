import type { Writer } from "../../handlers/library/settle-upload.js";
import { MEGABYTE } from "../../lib/platform/files/read-text.js";
import { Subprocess } from "../../lib/platform/processes/subprocess.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";

const IDLE_MS = 60_000;

export const openWriter = (runtime: Runtime): Writer =>
  new Subprocess("workflows/library/write-main.js", runtime, { idleMs: IDLE_MS });

/** Each size has a lane of its own, so that no file waits behind a far larger one. */
export type Lanes<Lane> = Record<"small" | "medium" | "large", Lane>;

export const makeLanes = <Lane>(make: () => Lane): Lanes<Lane> => ({ small: make(), medium: make(), large: make() });

export const laneOf = <Lane>({ small, medium, large }: Lanes<Lane>, bytes: number): Lane =>
  bytes <= MEGABYTE ? small : bytes <= 10 * MEGABYTE ? medium : large;
