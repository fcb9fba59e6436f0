import { existsSync } from "node:fs";
import { cp, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkFolder } from "../../lib/audit/check-folder.js";
import { compareFolders } from "../../lib/audit/compare-folders.js";
import { readJournal, type StoredJournal } from "../../lib/audit/read-journal.js";
import type { Problem } from "../../lib/audit/read-run.js";
import { loadPrompts } from "../../lib/engines/llm/chat-roles.js";
import { messageOf, ResearchError } from "../../lib/errors.js";
import { VERSION } from "../../lib/package-files.js";
import { loadTemplates } from "../../lib/reports/templates.js";
import { endsReplay, recordedJournalStore } from "../../lib/runs/recorded-store.js";
import { assertReadableFormat, isFinished, type RunHeader } from "../../lib/runs/run-folder.js";
import { withRuntime } from "../../lib/runs/runtime.js";
import { schemaProblem } from "../../lib/runs/validation.js";
import { resolveSettings } from "../../lib/settings/resolve-settings.js";
import { makeFolder } from "../../lib/storage/make-folder.js";
import { writeOverrides } from "../../lib/templates/template-overrides.js";
import { Settings } from "../../schemas/settings.js";
import { runPhases } from "./run-phases.js";
import { RunSetup, SETUP_NOTE } from "./run-setup.js";

export interface ReplayResult {
  ok: boolean;
  problems: Problem[];
}

const inJournal = (message: string): Problem[] => [{ file: "journal.jsonl", message }];
const noLiveCall = () => Promise.reject(new Error("A replay makes no live call."));

async function runAgain(scratch: string, { lines }: StoredJournal, setup: RunSetup, signal: AbortSignal | undefined) {
  const header = lines[0] as unknown as RunHeader;
  const [folder, overrides] = [join(scratch, "run"), join(scratch, "templates")];
  await writeOverrides(overrides, setup.language, setup.templates);
  const values = Object.fromEntries(Object.entries(header.settings).filter(([key]) => key in Settings.properties));
  const settings = resolveSettings([{ origin: "the journal", values: { ...values, templates: overrides } }]);
  const parts = {
    setup,
    source: { name: setup.source_name, search: noLiveCall },
    models: undefined,
    roles: setup.plans ? { plans: setup.plans, prompt: await loadPrompts(overrides), call: noLiveCall } : undefined,
    templates: await loadTemplates(setup.language, overrides),
    store: recordedJournalStore(folder, lines),
  };
  await withRuntime({ settings, env: {}, onEvent: undefined, signal }, (runtime) =>
    runPhases(folder, header, parts, runtime),
  );
}

async function differences(folder: string, journal: StoredJournal, setup: RunSetup, signal: AbortSignal | undefined) {
  const scratch = await mkdtemp(join(tmpdir(), "research-replay-"));
  const copy = join(scratch, "run");
  try {
    makeFolder(copy);
    for (const name of ["journal.jsonl", "journal"])
      if (existsSync(join(folder, name))) await cp(join(folder, name), join(copy, name), { recursive: true });
    await runAgain(scratch, journal, setup, signal);
    return await compareFolders(folder, copy);
  } catch (error) {
    if (endsReplay(error)) throw error;
    return inJournal(`The replay could not go on. ${messageOf(error)}`);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

async function replayProblems(folder: string, signal: AbortSignal | undefined): Promise<Problem[]> {
  const unsafe = await checkFolder(folder);
  if (unsafe.length > 0) return unsafe;
  if (!isFinished(folder))
    throw new ResearchError("run-unfinished", `The run in ${folder} has not finished.`, {
      hint: "Run it again with the same --task-id, and then replay it.",
    });
  const journal = await readJournal(folder);
  if ("problems" in journal) return journal.problems;
  assertReadableFormat(journal.lines[0]?.format_version, folder);
  if (journal.lines[0]?.review)
    throw new ResearchError(
      "input-invalid",
      `${folder} is a review of another run, and a replay cannot make its corrections.`,
      {
        hint: 'Replay the original, which "review" in audit_pack.json names, and check this one with "research audit".',
      },
    );
  const setup = journal.notes.get(SETUP_NOTE) as RunSetup;
  if (schemaProblem(RunSetup, setup))
    return inJournal(
      "It lacks the setup that a replay needs, as the journals of earlier versions do. The run can still be audited.",
    );
  const problems = await differences(folder, journal, setup, signal);
  if (problems.length === 0 || setup.program_version === VERSION) return problems;
  const versions = `Version ${setup.program_version} made the run, and this is ${VERSION}, so it may differ with no edit.`;
  return [...inJournal(`${versions} Replay it with that version; any version can audit it.`), ...problems];
}

/** Makes a run's files again from its journal alone, in a scratch folder, and reports each that differs. */
export async function replayRun(folder: string, options: { signal?: AbortSignal } = {}): Promise<ReplayResult> {
  const problems = await replayProblems(folder, options.signal);
  return { ok: problems.length === 0, problems };
}
