import type { Shared } from "../platform/runtime/shared.js";
import type { Environment } from "../platform/settings/environment.js";
import { DEFAULT_MODELS } from "./catalogue/catalogue.js";
import { asUnavailable } from "./catalogue/model-errors.js";
import type { LocalModels, ModelEvent, ModelFamily } from "./catalogue/ports.js";
import { ModelHost } from "./host/model-host.js";
import { hubSettings } from "./hub/hub-settings.js";
import { type LocatedModel, locateModel } from "./hub/locate-model.js";
import { remoteModelIn } from "./remote/remote-choice.js";
import type { Billing } from "./remote/remote-embedder.js";
import { byRole, MODEL_ROLES, type ModelRole, ROLES, type RolePorts } from "./roles/model-roles.js";
import { borrowModels } from "./shared-models.js";

export interface ModelOptions {
  family: ModelFamily;
  /** In place of a default: a folder, a hub id, or `id@commit`. */
  choices?: Partial<Record<ModelRole, string>>;
  /** The roles to load, all by default. A call to any other fails. */
  roles?: readonly ModelRole[];
  /** Keeps results on disk, by content. Without it they are remembered only until `close`. */
  scoreCacheFolder?: string;
  offline: boolean;
  env: Environment;
  signal?: AbortSignal;
  onEvent?: (event: ModelEvent) => void;
  /** Keeps the models loaded for other runs, and `close` then does nothing. */
  shared?: Shared | undefined;
  /** Loading waits for `expect` or a call, where the caller has better use for the cores at first. */
  waits?: boolean | undefined;
  /** Their process gives way to others. */
  isBackground?: boolean | undefined;
  billing?: Billing | undefined;
}

/**
 * Downloads and builds a family's models, and begins to load them. Throws "model-unavailable" if one cannot be had, as
 * does a later call whose model does not load or whose process keeps dying; "model-failed" is one call's trouble. Once
 * `signal` aborts, the models are closed and everything rejects with its reason.
 */
export async function openModels(options: ModelOptions): Promise<LocalModels> {
  const { family, choices, scoreCacheFolder, env, signal, isBackground, onEvent = () => {} } = options;
  const roles = options.roles ?? MODEL_ROLES;
  const remoteModel = roles.includes("embedder") ? remoteModelIn(choices?.embedder ?? "") : undefined;
  // Each run pays for its own embeddings, so it shares only the other models.
  if (options.shared && !(options.billing && remoteModel !== undefined)) {
    const key = [family, roles.map((role) => [role, choices?.[role]]), scoreCacheFolder, options.offline, isBackground];
    return borrowModels(
      options.shared,
      key,
      (own) => openModels({ ...options, shared: undefined, signal: own }),
      signal,
    );
  }
  const settings = hubSettings(env, options.offline);
  if (remoteModel !== undefined) {
    const { withRemoteEmbedder } = await import("./remote/with-remote-embedder.js");
    return withRemoteEmbedder(remoteModel, options, () =>
      openModels({ ...options, roles: roles.filter((role) => role !== "embedder") }),
    );
  }
  const models: LocatedModel[] = [];
  for (const role of roles) {
    const choice = choices?.[role] ?? DEFAULT_MODELS[family][role];
    if (choice === undefined) continue;
    try {
      models.push(await locateModel(role, choice, { settings, env, signal, onEvent }));
    } catch (error) {
      throw signal?.aborted ? signal.reason : asUnavailable(error, choice);
    }
  }

  signal?.throwIfAborted();
  const defaults = roles.filter((role) => choices?.[role] === undefined);
  const setup = {
    models,
    defaults,
    waits: options.waits,
    assetsFolder: settings.assetsFolder,
    scoreCacheFolder,
    isBackground,
  };
  const host = new ModelHost(setup, env, signal, (message) => onEvent({ type: "notice", message }));
  const runtime = await host.open().catch(async (error: unknown) => {
    const closing = host.close();
    if (!signal?.aborted) await closing;
    throw error;
  });

  const ports = byRole((role) => {
    const isAbsent = ROLES[role].isOptional && !models.some((model) => model.role === role);
    return isAbsent ? undefined : ROLES[role].port((inputs) => host.score(role, inputs));
  });
  return {
    family,
    ...(ports as RolePorts),
    revisions: models.map(({ role, id, revision, precision }) => ({ role, id, revision, precision, runtime })),
    expect: (role) => host.expect(role),
    usage: () => host.usage,
    close: () => host.close(),
  };
}
