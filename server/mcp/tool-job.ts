import type { Runtime } from "../../lib/runs/runtime.js";
import type { RunBody } from "../../schemas/api/runs.js";
import type { Job } from "../../schemas/jobs.js";
import { callerJob } from "../caller-job.js";
import { isPath, sharedPath } from "./shared-paths.js";

/** The job of any caller, who here may also name paths inside the user's own sources. */
export async function toolJob({ sources = [], ...body }: RunBody, runtime: Runtime): Promise<Job> {
  const roots = runtime.settings.sources.filter(isPath);
  const paths = await Promise.all(sources.filter(isPath).map((name) => sharedPath(name, roots)));
  const others = sources.filter((source) => !isPath(source));
  const job = await callerJob({ ...body, ...(others.length > 0 && { sources: others }) }, runtime);
  if (paths.length === 0) return job;
  const allowed = others.length > 0 ? (job.settings.sources as string[]) : [];
  return { ...job, settings: { ...job.settings, sources: [...paths, ...allowed] } };
}
