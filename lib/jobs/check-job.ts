import { realpath } from "node:fs/promises";
import { type Job, WORKFLOWS, type Workflow } from "../../schemas/jobs.js";
import type { Settings } from "../../schemas/settings.js";
import { checkRows } from "../engines/table/asked.js";
import { messageOf } from "../platform/errors.js";
import { isRecord } from "../platform/json.js";
import { mergeInto, withLayer } from "../platform/settings/resolve-settings.js";
import { utcToday } from "../platform/time.js";
import { resolveTaskId } from "../runs/task-id.js";
import { invalid, textOf } from "./job-cells.js";
import { contentId, decidingSettings } from "./job-id.js";
import { INPUT_KEYS, INPUTS, type InputGround } from "./job-inputs.js";
import { type JobLayer, layerOf } from "./job-layer.js";
import { sourcePath } from "./job-paths.js";
import { about, checkAt, checkKey, type Place } from "./job-problems.js";

export interface JobContext extends InputGround {
  /** Names the row in a refusal. */
  place: Place;
  /** The command's own, which hold wherever the job says nothing. */
  settings: Settings;
  /** What holds for every job of the file, below what the row says. */
  defaults?: { values: Record<string, unknown>; place: Place } | undefined;
  /** Fills in `{date}`. The day in UTC by default. */
  today?: string | undefined;
}

const either = (words: readonly string[]) => new Intl.ListFormat("en-GB", { type: "disjunction" }).format(words);

function workflowOf(value: unknown = "research"): Workflow {
  const name = textOf("workflow", value).toLowerCase();
  const workflow = WORKFLOWS.find((known) => known === (name === "run" ? "research" : name));
  if (workflow) return workflow;
  throw about("workflow", invalid(`There is no workflow "${name}".`, `Write ${either(WORKFLOWS)}.`));
}

async function inputOf(
  workflow: Workflow,
  own: JobLayer,
  common: JobLayer,
  ground: InputGround,
): Promise<Job["input"]> {
  const { fields, needs } = INPUTS[workflow];
  const stray = INPUT_KEYS.find((key) => key in own.fields && !(key in fields));
  if (stray) {
    const fitting = WORKFLOWS.filter((other) => stray in INPUTS[other].fields);
    const hint = `Set "workflow" to ${either(fitting)}, or leave it out.`;
    throw about(stray, invalid(`The workflow ${workflow} takes no "${stray}".`, hint));
  }
  const given = { ...common.fields, ...own.fields };
  const named = needs.filter((key) => key in given);
  if (named.length === 0) throw invalid(`The job has no ${either(needs)}.`, "Give one, or remove the job.");
  if (named.length > 1) throw invalid(`The job gives ${named.join(" and ")}.`, "Keep one of them.");
  const input: Job["input"] = {};
  for (const [key, read] of Object.entries(fields))
    if (key in given) input[key] = await checkKey(key, () => read(key, given[key], ground));
  return input;
}

/** The resolved values of just what was named, so that the rest of a group stays the machine's. */
function namedIn(resolved: unknown, layers: readonly unknown[]): unknown {
  if (!isRecord(resolved)) return resolved;
  const groups = layers.filter(isRecord);
  const keys = Object.keys(resolved).filter((key) => groups.some((group) => key in group));
  return Object.fromEntries(
    keys.map((key) => [
      key,
      namedIn(
        resolved[key],
        groups.map((group) => group[key]),
      ),
    ]),
  );
}

/** Each setting by its dotted key, as a layer of its own. */
const singly = (values: Record<string, unknown>): [string, Record<string, unknown>][] =>
  Object.entries(values).flatMap(([key, value]) =>
    isRecord(value)
      ? singly(value).map(([inner, one]): [string, Record<string, unknown>] => [`${key}.${inner}`, { [key]: one }])
      : [[key, { [key]: value }]],
  );

/** A refusal is about the setting that brings it on alone. */
function over(settings: Settings, origin: string, values: Record<string, unknown>): Settings {
  const resolve = (values: Record<string, unknown>) => withLayer(settings, origin, values);
  try {
    return resolve(values);
  } catch (refusal) {
    for (const [key, one] of singly(values))
      try {
        resolve(one);
      } catch (alone) {
        if (messageOf(alone) === messageOf(refusal)) throw about(key, refusal);
      }
    throw refusal;
  }
}

/** Turns a row of a job file into a job, or refuses it by its place. */
export async function checkJob(values: Record<string, unknown>, context: JobContext): Promise<Job> {
  const { place, defaults, onWorkers, awaitsSources, checkProfile, today = utcToday() } = context;
  const ground = {
    folder: await realpath(context.folder).catch(() => context.folder),
    onWorkers,
    awaitsSources,
    checkProfile,
  };
  const { common, base } = await checkAt(defaults?.place ?? place, () => {
    const common = layerOf(defaults?.values ?? {}, ground);
    if ("task_id" in common.fields)
      throw about("task_id", invalid("A task id cannot be a default.", "Give each job its own, or none."));
    return { common, base: defaults ? over(context.settings, "the defaults", common.settings) : context.settings };
  });

  return checkAt(place, async () => {
    const own = layerOf(values, ground);
    const workflow = workflowOf(own.fields.workflow ?? common.fields.workflow);
    const input = await inputOf(workflow, own, common, ground);
    const layers = [common.settings, own.settings];
    // A question that names a library is answered from it, and not from sources that were meant for other jobs.
    const last = layers.findLast((layer) => "library" in layer || "sources" in layer);
    if (workflow === "ask" && last && !("sources" in last)) own.settings.sources = [];
    const resolved = over(base, "this job", own.settings);
    resolved.sources = resolved.sources.map((source) => sourcePath(source, { ...ground, folder: "." }));

    if (workflow === "table") checkRows({ each: input.each, match: input.match }, resolved.sources);

    const { task_id, previous = common.fields.previous } = own.fields;
    if (previous !== undefined && workflow !== "research" && workflow !== "verify")
      throw about("previous", invalid(`The workflow ${workflow} takes no "previous".`, "Leave it out."));
    const idIn = (key: string, value: unknown) => checkKey(key, () => resolveTaskId(textOf(key, value), today));
    const asked = {
      workflow,
      input,
      settings: decidingSettings(workflow, resolved),
      ...(previous !== undefined && { previous: idIn("previous", previous) }),
    };
    const id = task_id === undefined ? resolveTaskId(contentId(asked), today) : idIn("task_id", task_id);
    const named = namedIn(resolved, layers) as Job["settings"];
    const settings = structuredClone(named);
    mergeInto(settings, asked.settings);
    return { ...asked, task_id: id, settings };
  });
}
