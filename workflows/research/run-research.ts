import type { KeyObject } from "node:crypto";
import { existsSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { serviceBudgetOf } from "../../lib/engines/divide-cap.js";
import { programBuild } from "../../lib/platform/build/program-build.js";
import { removeUnfinishedWrites } from "../../lib/platform/files/files.js";
import { VERSION } from "../../lib/platform/package-files.js";
import { Purse } from "../../lib/platform/runtime/purse.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { readPackBytes, signPack } from "../../lib/results/audit/signature.js";
import { readPrivateKey } from "../../lib/results/audit/signing-keys.js";
import { rememberPlaces } from "../../lib/results/follow-up/source-places.js";
import { loadTemplates } from "../../lib/results/reports/templates.js";
import { openPrevious } from "../../lib/results/series/open-previous.js";
import { readBaseline } from "../../lib/results/series/read-baseline.js";
import { CURRENT_RULES, rulesVersionOf } from "../../lib/rules/versions/registry.js";
import { assertNotLive } from "../../lib/runs/lease.js";
import {
  assertWritable,
  beginRun,
  findSameRun,
  isFinished,
  isOutdated,
  moveAside,
  runDiffers,
  withClaimedFolder,
} from "../../lib/runs/run-folder.js";
import type { RunHeader } from "../../lib/runs/run-header.js";
import { FORMAT_VERSION } from "../../schemas/audit-pack.js";
import type { OpenAdapters } from "./adapters.js";
import type { CheckedRequest } from "./request.js";
import { type ResearchResult, selfCheck } from "./result.js";
import { setupOf } from "./run-setup.js";

function assertSameGround(folder: string, earlier: RunHeader, now: RunHeader): void {
  if (isOutdated(folder, earlier)) throw runDiffers(folder, "holds an unfinished run that follows other rules");
  const hashes = ({ corpora }: RunHeader) => corpora.map(({ sha256 }) => sha256);
  if (!isDeepStrictEqual(hashes(earlier), hashes(now)))
    throw runDiffers(folder, "holds an unfinished run whose sources have changed since");
  const models = ({ engine }: RunHeader) => [engine.models, engine.chat_models];
  if (!isDeepStrictEqual(models(earlier), models(now)))
    throw runDiffers(folder, "holds an unfinished run that used other models");
}

async function setOutdatedAside(folder: string, asked: CheckedRequest["asked"], runtime: Runtime): Promise<void> {
  // Another process may have done it while the models loaded.
  const header = await findSameRun(folder, asked);
  if (!header || !isOutdated(folder, header)) return;
  const inDatabase = await runtime.setJournalAside?.();
  const moved = await moveAside(folder);
  const cause = `Version ${header.program_version} began this run under rules version ${rulesVersionOf(header)}`;
  const message = `${cause}, so it cannot be resumed and starts again. What it had done is kept as ${inDatabase ?? moved}.`;
  runtime.emit({ type: "notice", message });
}

/** Only a run that passes its audit is signed, and over the bytes that it had before that audit. */
async function conclude(folder: string, key: KeyObject | undefined, state: { reused: boolean }) {
  if (!key) return selfCheck(folder, state);
  await removeUnfinishedWrites(folder);
  const pack = await readPackBytes(folder);
  const result = await selfCheck(folder, state);
  await signPack(folder, pack, key);
  return result;
}

/** Starts, resumes or returns a run. Nothing in its folder changes until every input is known to be good. */
export async function runResearch(
  { asked: question, folder, previous, kept }: CheckedRequest,
  fresh: boolean,
  runtime: Runtime,
  openAdapters: OpenAdapters,
): Promise<ResearchResult> {
  const { settings, emit } = runtime;
  const key = settings.sign === undefined ? undefined : await readPrivateKey(settings.sign);
  await assertNotLive(folder);
  const followed = typeof previous === "string" ? await openPrevious(previous, fresh ? undefined : folder) : previous;
  const asked = { ...question, ...(followed !== undefined && { previous: followed }) };
  const found = fresh ? undefined : await findSameRun(folder, asked);
  const earlier = found && !isOutdated(folder, found) ? found : undefined;
  if (earlier?.engine.fallback_reason)
    emit({ type: "notice", message: "This run was made while its models could not be had. --fresh makes it anew." });
  if (earlier && isFinished(folder)) return conclude(folder, key, { reused: true });

  await assertWritable(folder);
  const baseline = runtime.baseline ?? (earlier || previous !== undefined ? await readBaseline(previous) : undefined);
  const budget = serviceBudgetOf(runtime, !asked.verify && !asked.table);
  const paying = { ...runtime, purse: new Purse(budget?.cost) };
  const adapters = await openAdapters(asked, { ...paying, baseline }, kept);
  try {
    // The phases are slow to load, and the models load meanwhile.
    const { runPhases } = await import("./run-phases.js");
    const templates = await loadTemplates(adapters.language, settings.templates);
    const setup = { ...(await setupOf(adapters, settings)), ...(budget && { service_budget: budget }) };
    // It only spares a follow-up from naming the sources again, so no run fails for it.
    await rememberPlaces(adapters.corpora, settings).catch(() => {});
    if (fresh && existsSync(folder))
      emit({ type: "notice", message: `The earlier run was moved to ${await moveAside(folder)}.` });
    if (found && !earlier) await setOutdatedAside(folder, asked, runtime);
    return await withClaimedFolder(folder, async (lease) => {
      const header = {
        format_version: FORMAT_VERSION,
        program_version: VERSION,
        program_build: programBuild(),
        rules: { version: CURRENT_RULES.version },
        ...asked,
        engine: adapters.engine,
        corpora: adapters.corpora,
      };
      // Read again under the lock: another process may have come and gone while the models loaded.
      const begun = await findSameRun(folder, asked);
      if (begun && isFinished(folder)) return conclude(folder, key, { reused: true });
      if (begun) assertSameGround(folder, begun, header);
      const store = beginRun({ task_id: asked.task_id, folder, resumed: !!begun }, lease, runtime);
      await runPhases(folder, begun ?? header, { ...adapters, setup, templates, store, lease, kept }, paying);
      return conclude(folder, key, { reused: false });
    });
  } finally {
    await adapters.close();
  }
}
