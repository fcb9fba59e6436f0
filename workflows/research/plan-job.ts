import { basename, dirname, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { isRecord } from "../../lib/platform/json.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { resolveSettings, shapingSettings } from "../../lib/platform/settings/resolve-settings.js";
import type { JobKeys } from "../../lib/results/follow-up/plan-file.js";
import { isPath } from "../../lib/retrieval/sources/read-sources.js";
import { isTaskId } from "../../lib/runs/task-id.js";
import type { ResearchRequest } from "./request.js";

function changed(values: Record<string, unknown>, defaults: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(values).flatMap(([key, value]) => {
      const usual = defaults[key];
      if (value === undefined || isDeepStrictEqual(value, usual)) return [];
      return [[key, isRecord(value) && isRecord(usual) ? changed(value, usual) : value]];
    }),
  );
}

/** A job's path starts beside its file, wherever that is saved, so each is whole. */
export function jobKeysOf(request: ResearchRequest, goal: string, { settings, sourcesAreDefaults }: Runtime): JobKeys {
  const defaults = resolveSettings([]);
  const { out, sign, templates, offline, library, roles, depth, engine } = settings;
  const { sources: _sources, ...shaping } = shapingSettings(settings);
  const sources = settings.sources.map((source) => (isPath(source) ? resolve(source) : source));
  const run = (folder: string | null | undefined) => {
    if (!folder) return undefined;
    const path = resolve(folder);
    return dirname(path) === resolve(out) && isTaskId(basename(path)) ? basename(path) : path;
  };
  const places = { out: out === defaults.out ? undefined : out, sign, templates };
  return {
    asked: {
      goal,
      focus: request.focus || undefined,
      task_id: request.taskId,
      follow: run(request.follow),
      previous: run(request.previous),
      fresh: request.fresh || undefined,
    },
    settings: {
      // Naming the defaults would let a library's words go to the web, which they do only when both are named.
      ...(!sourcesAreDefaults && sources.length > 0 && { sources }),
      depth,
      engine,
      ...changed({ ...shaping, roles, offline, library }, defaults),
      ...Object.fromEntries(Object.entries(places).flatMap(([key, path]) => (path ? [[key, resolve(path)]] : []))),
    },
  };
}
