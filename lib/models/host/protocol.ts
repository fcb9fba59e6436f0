import type { LocalModels } from "../catalogue/ports.js";
import type { LocatedModel } from "../hub/locate-model.js";
import { byRole, type ModelRole } from "../roles/model-roles.js";

export type Usage = ReturnType<LocalModels["usage"]>;

export interface HostSetup {
  models: LocatedModel[];
  /** The roles that the user chose no model for. */
  defaults: ModelRole[];
  /** The defaults wait to be expected or asked. */
  waits?: boolean | undefined;
  assetsFolder: string;
  scoreCacheFolder: string | undefined;
  isBackground?: boolean | undefined;
}

export const noUsage = (): Usage => byRole(() => ({ inputs: 0, tokens: 0, busyMs: 0 }));
