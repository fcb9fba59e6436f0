import { renameInThreads } from "../../lib/engines/ask/thread-grounds.js";
import { answerCalls } from "../../lib/platform/processes/answer-calls.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { homeFolder } from "../../lib/platform/settings/resolve-settings.js";
import { createLibrary, deleteLibrary, renameLibrary } from "../../lib/retrieval/library/manage-libraries.js";
import { moveUploads } from "../../lib/retrieval/uploads/upload-folder.js";

const methods = {
  create: createLibrary,
  async rename({ from, to }: { from: string; to: string }, runtime: Runtime) {
    await renameLibrary(from, to, runtime);
    await moveUploads(runtime, from, to);
    await renameInThreads(homeFolder(runtime.settings), `library:${from}`, `library:${to}`);
  },
  async delete(name: string, runtime: Runtime) {
    await deleteLibrary(name, runtime);
    await moveUploads(runtime, name, undefined);
  },
};
export type ManageMethods = typeof methods;

answerCalls(() => methods);
