import { ResearchError } from "../../platform/errors.js";
import type { Runtime } from "../../platform/runtime/runtime.js";
import { hasDatabase } from "../../platform/storage/database-url.js";
import { isTaskId } from "../../runs/task-id.js";
import { runError } from "../served/run-errors.js";
import { folderShelf, type QuestionCheck } from "./folder-shelf.js";
import type { RunShelf } from "./run-shelf.js";

async function openShelves(runtime: Runtime, check: QuestionCheck): Promise<RunShelf[]> {
  const stored = hasDatabase(runtime.env) ? [(await import("./database-shelf.js")).databaseShelf(runtime)] : [];
  return [...stored, folderShelf(runtime, check)];
}

/** Finds stored runs: the database's, if there is one, and then the folders in `out`. */
export function runLocator(runtime: Runtime, check: QuestionCheck = async () => {}) {
  let opening: Promise<RunShelf[]> | undefined;
  const shelves = () => {
    opening ??= openShelves(runtime, check);
    return opening;
  };

  async function locate(id: string) {
    for (const shelf of isTaskId(id) ? await shelves() : []) {
      const run = await shelf.find(id);
      if (run) return { shelf, run };
    }
    return undefined;
  }

  /** The shelf of a run that a further question can build on. */
  async function shelfToFollow(id: string): Promise<RunShelf> {
    const found = await locate(id);
    const hint = "Name a finished run of research, verify or table by its id.";
    if (!found)
      throw new ResearchError("run-missing", `There is no run ${JSON.stringify(id.slice(0, 100))}.`, { hint });
    if (found.run.status !== "finished") throw runError("run-unfinished", `The run ${id} has not finished.`);
    if (found.run.workflow !== "ask") return found.shelf;
    throw new ResearchError("input-invalid", `The run ${id} is an answer, and stores no sources.`, { hint });
  }

  return { shelves, locate, shelfToFollow };
}
