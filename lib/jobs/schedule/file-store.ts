import { join } from "node:path";
import { attempt, ResearchError } from "../../platform/errors.js";
import { namesIn, peekJson, readIfPresent, replaceFile } from "../../platform/files/files.js";
import { parseJson } from "../../platform/json.js";
import { claimFolder } from "../../runs/run-folder.js";
import { checkedState, emptyState, type ScheduleStore } from "./schedule-store.js";

/** Beside the runs, so that whoever keeps `out` keeps the state. */
const stateFolder = (out: string, name: string) => join(out, "_schedules", name);

/** What each schedule in `out` remembers, as far as that can be read. It takes no lock. */
export async function statesIn(out: string) {
  const read = async (name: string) => {
    const stored = await peekJson(join(stateFolder(out, name), "state.json"));
    const state = attempt(() => checkedState(stored, name));
    return state ? [{ name, state }] : [];
  };
  return (await Promise.all((await namesIn(stateFolder(out, ""))).map(read))).flat();
}

/** Holds its lock until it is closed: the jobs run in this process, where a second scheduler could not see them. */
export async function openFileStore(out: string, name: string): Promise<ScheduleStore> {
  const path = join(stateFolder(out, name), "state.json");
  const lease = await claimFolder(stateFolder(out, name)).catch((cause: unknown) => {
    if (!(cause instanceof ResearchError) || cause.code !== "run-locked") throw cause;
    throw new ResearchError("run-locked", `The schedule "${name}" has a scheduler. ${cause.message}`, {
      hint: "Nothing was started. Let that process do the work, or stop it.",
    });
  });
  let busy = false;
  return {
    async withTurn(work) {
      if (busy) return undefined;
      busy = true;
      try {
        await lease.assertHeld();
        const stored = await readIfPresent(path);
        const state = stored ? checkedState(parseJson(String(stored)), path) : emptyState();
        const save = async () => {
          await lease.assertHeld();
          await replaceFile(path, `${JSON.stringify(state, null, 2)}\n`);
        };
        return await work({ state, save });
      } finally {
        busy = false;
      }
    },
    close: () => lease.release(),
  };
}
