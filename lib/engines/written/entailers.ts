import type { LocalModels } from "../../models/catalogue/ports.js";
import type { Runtime } from "../../platform/runtime/runtime.js";
import { detectLanguage } from "../../text/language.js";
import { chooseModels } from "../judge/choose-models.js";

/** The entailer for each sentence of an answer or a report. English documents bring English models, which read no other script. */
export function sentenceEntailers(models: LocalModels | undefined, runtime: Runtime) {
  let multilingual: ReturnType<typeof chooseModels> | undefined;
  return {
    /** One sentence in Latin letters is too short to show that it is not English, so a language that was `asked` for counts. */
    async entailerFor(words: string, asked = "en") {
      const found = detectLanguage(words);
      const language = found === "en" && asked !== "en" ? "other" : found;
      if (models?.family !== "english" || language === "en") return models?.entailer;
      multilingual ??= chooseModels([language], runtime, { roles: ["entailer"] });
      return (await multilingual).models?.entailer;
    },
    async close() {
      await (await multilingual?.catch(() => undefined))?.models?.close();
    },
  };
}
