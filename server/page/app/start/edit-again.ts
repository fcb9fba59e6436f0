import type { ApiRun } from "../../../../schemas/api/runs.js";
import { go } from "../parts/address.js";
import { draftOf } from "../state/draft.js";

/** Fills the first screen with what a run was asked, and goes there. */
export async function editAgain(run: Pick<ApiRun, "runId" | "goal">): Promise<void> {
  draftOf("question", "").set(run.goal ?? "");
  go();
}
