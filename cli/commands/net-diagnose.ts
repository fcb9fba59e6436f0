import { diagnose } from "../../workflows/network/diagnose.js";
import type { DiagnoseFlags } from "../definitions/net-diagnose.js";
import { printDiagnosis } from "../output/diagnosis.js";
import { withNetRuntime } from "../with-net-runtime.js";

export function diagnoseCommand(text: string, flags: DiagnoseFlags, signal: AbortSignal): Promise<void> {
  return withNetRuntime(flags, signal, async (runtime, progress) => {
    const request = { text, taskId: flags["task-id"], memory: !flags["no-memory"] };
    const result = await diagnose(request, runtime);
    progress.clear();
    await printDiagnosis(result, flags, runtime.settings.templates);
  });
}
