import { attempt } from "../../lib/platform/errors.js";
import { compileSchemas } from "../../lib/runs/artifact-writer.js";
import type { ResearchRunContext } from "./context.js";

/** By then the requests have left. */
const IDLE_AFTER_MS = 300;
const LAST_TEMPLATES = ["final-report.md", "final-report.html", "quote-context.html", "search-log.md"] as const;

/** If a chat model keeps the run waiting for its report, what the last files need is compiled meanwhile. */
export function whileGettingReady<Result>(
  { templates }: ResearchRunContext,
  writing: Promise<Result>,
): Promise<Result> {
  const timer = setTimeout(() => {
    compileSchemas();
    for (const name of LAST_TEMPLATES) attempt(() => templates.render(name, {}));
  }, IDLE_AFTER_MS);
  return writing.finally(() => clearTimeout(timer));
}
