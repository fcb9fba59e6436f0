import { findPath, isLocalSource } from "../../lib/jobs/job-paths.js";
import type { Settings } from "../../schemas/settings.js";

/** A caller names the operator's sources by their places in the settings, from 1, and so never sees a path. */
export const configuredName = (index: number) => `configured:${index + 1}`;

export function configuredSource(name: string, { sources }: Settings): string | undefined {
  return sources.find((_, index) => configuredName(index) === name.toLowerCase());
}

/** What a caller would call a job's source. A path that is not the operator's has no such name. */
export function callersName(source: string, { sources }: Settings): string | undefined {
  const index = sources.findIndex((own) => own === source || (isLocalSource(own) && findPath(own, ".") === source));
  if (index >= 0) return configuredName(index);
  return isLocalSource(source) ? undefined : source;
}
