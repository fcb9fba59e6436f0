import { rename } from "node:fs/promises";
import { extname } from "node:path";
import { readDocumentText } from "../../lib/engines/verify/read-document.js";
import { ResearchError } from "../../lib/platform/errors.js";
import { answerCalls } from "../../lib/platform/processes/answer-calls.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { scan } from "../../lib/retrieval/uploads/scan.js";

const methods = {
  /** Nothing that it gives or throws names the file's place. */
  async read({ fileName, contentPath }: { fileName: string; contentPath: string }, runtime: Runtime) {
    await scan({ fileName, contentPath }, runtime);
    // A reader is chosen by the name's ending.
    const path = contentPath + (/^\.\w{1,12}$/.exec(extname(fileName))?.[0] ?? "");
    await rename(contentPath, path);
    const named = (text: string) => text.replaceAll(path, () => fileName);
    const read = await readDocumentText({ path, location: fileName }, { ...runtime, emit() {} }).catch((cause) => {
      const { code, message, hint } = ResearchError.from(cause);
      throw new ResearchError(code, named(message), { hint: named(hint) });
    });
    return { ...read, notices: (read.notices ?? []).map(named) };
  },
};
export type TextMethods = typeof methods;

answerCalls(() => methods);
