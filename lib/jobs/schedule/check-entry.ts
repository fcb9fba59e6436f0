import { closest, distance } from "fastest-levenshtein";
import type { Job } from "../../../schemas/jobs.js";
import type { Entry } from "../../../schemas/schedule.js";
import { ROLES } from "../../../schemas/settings/engines.js";
import { modelOf, roleUsesChat } from "../../../schemas/settings/role-engines.js";
import { Settings } from "../../../schemas/settings.js";
import { paysForEmbeddings } from "../../engines/divide-cap.js";
import { priceOf } from "../../models/chat/prices.js";
import type { Environment } from "../../platform/settings/environment.js";
import { machineSettings, withLayer } from "../../platform/settings/resolve-settings.js";
import { defaultServices, searchPrice } from "../../retrieval/services/service-setup.js";
import { checkJob, type JobContext } from "../check-job.js";
import { invalid } from "../job-cells.js";
import { about, checkAt, checkKey } from "../job-problems.js";
import { usesChatModel } from "./daily-cap.js";
import { assertKnown, cronOf, keepOf, nameOf, zoneOf } from "./schedule-fields.js";

const OWN_KEYS = ["name", "cron", "timezone", "keep"];
const JOB_KEYS = Object.keys(Settings.properties);
/** A key this near to one of the entry's own is a slip for it. */
const SLIP_LETTERS = 2;
const OTHER_NAMES: Record<string, string> = { tz: "timezone", zone: "timezone", schedule: "cron", when: "cron" };
const NOT_HERE: Record<string, string> = {
  task_id: "A run's task id comes from the entry's name and the tick.",
  previous: "Each run follows the entry's last finished run.",
  fresh: "Each tick makes a new run.",
  ...Object.fromEntries(
    ["out", "daily_cap", "webhook", "concurrency"].map((key) => [key, "It holds for all entries: put it at the top."]),
  ),
};

export interface EntryContext extends JobContext {
  timezone: string;
  keep: Entry["keep"];
  capped: boolean;
  env: Environment;
}

export function assertFitsEntry(values: Record<string, unknown>): void {
  for (const key of Object.keys(values)) {
    if (Object.hasOwn(NOT_HERE, key)) throw about(key, invalid(`"${key}" cannot be given here.`, NOT_HERE[key] ?? ""));
    if (Object.hasOwn(OTHER_NAMES, key)) assertKnown(key, [OTHER_NAMES[key] ?? ""], "an entry");
    if (!JOB_KEYS.includes(key) && distance(key, closest(key, OWN_KEYS)) <= SLIP_LETTERS)
      assertKnown(key, OWN_KEYS, "an entry");
  }
}

/** The cap is kept through each job's `max_cost`, so a job that this cannot limit would break it. */
function assertCappable(job: Job, settings: Settings): void {
  if (job.workflow === "ask")
    throw invalid(
      "daily_cap cannot limit what ask spends on a chat model.",
      "Give this entry engine: local and no role on a chat engine, or move it to a schedule that has no cap.",
    );
  for (const role of ROLES.filter((role) => roleUsesChat(settings, role))) {
    const model = modelOf(settings, role);
    if (!priceOf(model, settings.prices))
      throw invalid(
        `daily_cap needs the price of ${model ?? "the model"}, which is unknown.`,
        "Name the model, and give its price in the prices setting: 0 for one that runs on your own machine.",
      );
  }
}

function paysServices(job: Job, settings: Settings, env: Environment): boolean {
  const searchesWeb = settings.sources.length === 0 && ["research", "verify", "table"].includes(job.workflow);
  const sources = searchesWeb ? defaultServices({ settings, env }) : settings.sources;
  const searches = searchPrice({ settings: { ...settings, sources }, env }) > 0;
  if (job.workflow !== "ask") return searches || paysForEmbeddings(settings);
  if (!searches) return false;
  throw invalid(
    "daily_cap cannot limit what ask spends on searches.",
    "Give this entry a free source, or move it to a schedule that has no cap.",
  );
}

export async function checkEntry(values: Record<string, unknown>, context: EntryContext): Promise<Entry> {
  const { name, cron, timezone, keep, ...fields } = values;
  const own = await checkAt(context.place, () => {
    assertFitsEntry(fields);
    const zone = timezone === undefined ? context.timezone : checkKey("timezone", () => zoneOf(timezone));
    const kept = keep === undefined ? context.keep : checkKey("keep", () => keepOf(keep));
    return {
      name: checkKey("name", () => nameOf(name)),
      cron: checkKey("cron", () => cronOf(cron, zone)),
      timezone: zone,
      keep: kept,
    };
  });
  const job = await checkJob(fields, context);
  if (!context.capped) return { ...own, job };
  const pays = await checkAt(context.place, () => {
    const settings = withLayer(machineSettings(context.settings), "this entry", job.settings);
    if (usesChatModel(job)) assertCappable(job, settings);
    return paysServices(job, settings, context.env);
  });
  return { ...own, job, ...(pays && { pays_services: true }) };
}
