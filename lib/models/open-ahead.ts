import type { LocalModels, ModelFamily } from "./catalogue/ports.js";
import { type ModelOptions, openModels } from "./open-models.js";
import { MODEL_ROLES } from "./roles/model-roles.js";

/**
 * Opens the family that is needed. Until that is known, the likely one in `options` loads, if it is the default and is on
 * this machine: nothing is downloaded on a guess, or kept for other runs.
 */
export async function openAhead(options: ModelOptions, needed: Promise<ModelFamily>): Promise<LocalModels> {
  const guess = new AbortController();
  const signal = AbortSignal.any([guess.signal, ...(options.signal ? [options.signal] : [])]);
  const mayGuess = !options.shared && MODEL_ROLES.every((role) => options.choices?.[role] === undefined);
  const ahead = mayGuess && openModels({ ...options, offline: true, signal }).catch(() => undefined);
  const family = await needed.catch((error: unknown) => {
    guess.abort();
    throw error;
  });
  if (family !== options.family) guess.abort();
  return (family === options.family && (await ahead)) || openModels({ ...options, family });
}
