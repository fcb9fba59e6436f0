import type { Comparison } from "../../../schemas/comparison.js";
import type { Runtime } from "../../platform/runtime/runtime.js";
import { namedLanguage } from "../../platform/settings/resolve-settings.js";
import { detectLanguage } from "../../text/language.js";
import type { StoredRun } from "../audit/read-run.js";
import { loadTemplates } from "../reports/templates.js";
import { compareRuns } from "./compare-runs.js";
import { renderDiff } from "./render-diff.js";

/** The language of a run's report. A Japanese title can be all kanji, which alone reads as Chinese. */
function languageOf({ "audit_pack.json": { goal, focus, settings, summary } }: StoredRun): string {
  const spoken = detectLanguage(`${goal} ${focus ?? ""}`);
  return (
    namedLanguage({ lang: Reflect.get(settings, "lang") }) ??
    (spoken === "zh" && detectLanguage(summary.answer) === "ja" ? "ja" : spoken)
  );
}

/** Compares two runs, and words the result in the language of the later one unless the settings name another. */
export async function tellComparison(
  first: StoredRun,
  second: StoredRun,
  runtime: Runtime,
): Promise<{ comparison: Comparison; markdown: string }> {
  const comparison = await compareRuns(first, second, runtime);
  const language = namedLanguage(runtime.settings) ?? languageOf(comparison.swapped ? first : second);
  const { say } = await loadTemplates(language, runtime.settings.templates);
  return { comparison, markdown: renderDiff(comparison, say) };
}
