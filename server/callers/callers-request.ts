import type { RunBody } from "../../schemas/api/runs.js";
import type { Job } from "../../schemas/jobs.js";
import type { Settings } from "../../schemas/settings.js";
import { callersName } from "./configured-sources.js";

const ASKED = ["goal", "focus", "follow", "plan", "question", "questions", "each", "match"];
const CHOSEN = ["depth", "length", "risk", "lang", "since", "until"];

const only = (values: Job["input"], keys: string[]) =>
  Object.fromEntries(keys.flatMap((key) => (values[key] ? [[key, values[key]]] : [])));

/** The request that would make this job again. What a job file or the command line named by a path is left out. */
export function callersRequest({ workflow, input, settings }: Job, machine: Settings): RunBody {
  const { follow, ...asked } = only(input, ASKED);
  const claims = input.claims as (string | { claim: string })[] | undefined;
  return {
    workflow: workflow as NonNullable<RunBody["workflow"]>,
    ...asked,
    ...(typeof follow === "string" && !/[/\\]/.test(follow) && { follow }),
    ...(claims && { claims: claims.map((claim) => (typeof claim === "object" ? claim.claim : String(claim))) }),
    ...(typeof input.document === "object" && { document: input.document as NonNullable<RunBody["document"]> }),
    ...only(settings, CHOSEN),
    sources: ((settings.sources ?? []) as string[]).flatMap((source) => callersName(source, machine) ?? []),
  };
}
