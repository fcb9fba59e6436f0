import type { EngineRecord } from "../../../schemas/audit-pack.js";
import type { LocalModels, ModelFamily } from "../../models/catalogue/ports.js";
import { withCloseReader } from "../../models/close-reader.js";
import { modelOptionsOf } from "../../models/model-options.js";
import { openAhead } from "../../models/open-ahead.js";
import { type ModelOptions, openModels } from "../../models/open-models.js";
import type { Runtime } from "../../platform/runtime/runtime.js";
import type { Language } from "../../text/language.js";
import { readCalibration } from "./calibration.js";

const familyFor = (languages: readonly Language[]): ModelFamily =>
  languages.every((language) => language === "en") ? "english" : "multilingual";

/**
 * The models for text in the given languages. They are absent only under --no-models. `later` is a further language that
 * is not yet known, and the likely models load until it is.
 */
export async function chooseModels(
  languages: readonly Language[],
  runtime: Runtime,
  { later, ...wanted }: Pick<ModelOptions, "roles" | "waits"> & { later?: Promise<Language> } = {},
): Promise<{ models: LocalModels | undefined; engine: EngineRecord }> {
  const { settings, emit } = runtime;
  const engine = { name: settings.engine, models: [], fallback_reason: null };
  if (settings.no_models) return { models: undefined, engine };
  const { calibration: path } = settings.models;
  const calibration = path && { calibration: await readCalibration(path) };
  const options = { ...modelOptionsOf(runtime), family: familyFor(languages), ...wanted };
  const needed = later?.then((language) => familyFor([...languages, language]));
  const opened = await (needed ? openAhead(options, needed) : openModels(options));
  const { family } = opened;
  const models = withCloseReader(
    { ...opened, ...calibration },
    (reader) => openModels({ ...options, family, roles: ["reader"], choices: { reader } }),
    settings.models.close_reader ?? settings.models.reader,
  );
  if (family === "multilingual" && !settings.models.reranker)
    emit({
      type: "notice",
      message: "The text is not all English, so the multilingual models are used, with no reranker.",
    });
  return { models, engine: { ...engine, models: models.revisions } };
}
