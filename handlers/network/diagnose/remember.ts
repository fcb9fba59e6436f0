import { EffectFailure } from "../../../lib/runs/journal.js";
import type { DiagnoseHandler } from "./context.js";

export const remember: DiagnoseHandler = async ({ journal, runtime, memory, say }, { diagnosis }) => {
  if (!memory || !diagnosis?.root_cause) return {};
  const { symptom, category, root_cause, confirmed, recommendation } = diagnosis;
  const found = { symptom, category, root_cause, confirmed, recommendation };
  try {
    const { case_id } = await journal.effect("report", "memory_store", found, async () =>
      (await import("../../../lib/network/knowledge/store-case.js")).storeCase(found, runtime),
    );
    return { diagnosis: { ...diagnosis, case_id } };
  } catch (error) {
    if (!(error instanceof EffectFailure)) throw error;
    runtime.emit({ type: "notice", message: say("not_stored", { reason: error.message }) });
    return {};
  }
};
