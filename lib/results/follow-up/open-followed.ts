import { basename } from "node:path";
import { followUpGoal, openingTurn } from "../../engines/ask/local/after-run.js";
import { ResearchError } from "../../platform/errors.js";
import { sha256 } from "../../platform/hash.js";
import type { Runtime } from "../../platform/runtime/runtime.js";
import type { KeptSources } from "../../retrieval/sources/kept-sources.js";
import { readFirstLine } from "../../runs/journal-file.js";
import { readKeptTexts } from "../../runs/kept-texts.js";
import { isFinished } from "../../runs/run-folder.js";
import type { FollowedRun, RunHeader } from "../../runs/run-header.js";
import { readPackBytes } from "../audit/signature.js";
import { inheritedSources } from "./inherited-sources.js";
import { keptName, readKeptRun } from "./kept-run.js";

interface Following {
  /** Of the earlier run. */
  folder: string;
  goal: string;
  /** Where this run may have begun. */
  begunIn: string | undefined;
  /** Whether it may read again the folders that the earlier run read. */
  folders: boolean;
}

export interface Followed {
  follows: FollowedRun;
  /** As it reads without the earlier question. */
  goal: string;
  kept: KeptSources;
  sources: string[];
}

async function fromFolder({ folder, goal, folders }: Following, runtime: Runtime, isBegun: boolean): Promise<Followed> {
  const run = await readKeptRun(folder);
  const { task_id, goal: earlier, focus } = run.pack;
  const named = runtime.settings.sources;
  const sources = named.length > 0 || isBegun ? named : await inheritedSources(run, runtime, { folders });
  if (!isBegun && sources.length + run.sources.documents.length === 0)
    throw new ResearchError("source-missing", `The run ${task_id} stores no source, and no other was given.`, {
      hint: "Pass a file, a folder or a search service to --source.",
    });
  const pack_sha256 = sha256(await readPackBytes(folder));
  return {
    follows: { task_id, pack_sha256, goal: earlier, focus, asked: goal, folder_name: basename(folder) },
    goal: followUpGoal(goal, openingTurn(run.pack, run.sources.documents), run.sources.documents),
    kept: run.sources,
    sources,
  };
}

/** Reads the run that a new question follows. A follow-up that has begun needs no more than its own folder. */
export async function openFollowed(following: Following, runtime: Runtime): Promise<Followed> {
  const { folder, goal, begunIn } = following;
  const header = begunIn === undefined ? undefined : await readFirstLine<RunHeader>(begunIn);
  const follows = header?.follows;
  if (!begunIn || !follows || follows.asked !== goal) return fromFolder(following, runtime, false);
  const read = await fromFolder(following, runtime, true).catch(async (error: unknown) => {
    const documents = isFinished(begunIn) ? [] : await readKeptTexts(begunIn);
    if (!documents || ![follows.folder_name, follows.task_id].includes(basename(folder))) throw error;
    return { follows, kept: { name: keptName(follows.task_id), documents } };
  });
  const named = runtime.settings.sources;
  return { ...read, goal: header.goal, sources: named.length > 0 ? named : (header.settings.sources as string[]) };
}
