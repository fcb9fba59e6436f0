import type { FlagsOf } from "../definitions/definition.js";
import type { VERIFY } from "../definitions/verify.js";
import { conduct, previousOf } from "./run.js";

export function verify(flags: FlagsOf<typeof VERIFY>, signal: AbortSignal): Promise<number> {
  const { claim, claims, document, goal, focus, fresh } = flags;
  const request = { claims: claim, claimsFile: claims, document, goal, focus, taskId: flags["task-id"], fresh, signal };
  return conduct(flags, "a chat model's reading", async (orchestrator) =>
    orchestrator.verify({ ...request, previous: await previousOf(flags, flags.previous) }),
  );
}
