import { messageOf, ResearchError } from "../../lib/platform/errors.js";
import type { Subprocess } from "../../lib/platform/processes/subprocess.js";
import { retry } from "../../lib/platform/retry.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import type { Failure } from "../../lib/retrieval/library/store/library-store.js";
import { dropContent, saveTries, type Tries, type Upload } from "../../lib/retrieval/uploads/upload-folder.js";
import type { LibraryWrites } from "./library-writes.js";

/** A restart is no fault of the file's, unless the file keeps bringing the whole machine down. */
const MAX_BEGUN = 10;
/** The wait after each failure. The one after the last of these is final. */
const BACKOFF_MS = [1000, 4000];
const RECORDING_BACKOFF_MS = 15_000;
const LASTING = /^(source-|input-|upload-rejected|embedder-differs|format-newer)/;

export type Writer = Subprocess<LibraryWrites>;

/** What only this process knows of an upload. Its status is its library's to tell. */
export interface Waiting {
  upload: Upload;
  progress: number;
  /** Why it was given up, for as long as its library cannot be told. Once it is read, why it gets no vectors. */
  unrecorded: Failure | null;
}

interface Settling extends Pick<Runtime, "emit" | "signal"> {
  clerk: Writer;
  /** Gives the work a process of its own, when the upload's turn has come. */
  inTurn(work: (indexer: Writer) => Promise<void>): Promise<void>;
}

const tell = ({ documentId }: Upload, { emit }: Settling, error: unknown) =>
  emit({ type: "notice", message: `Upload ${documentId}: ${messageOf(error)}` });

function failureOf(cause: unknown, { path, fileName }: Upload): Failure {
  const { code, message, hint } = ResearchError.from(cause);
  return { code, message: message.replaceAll(path, () => fileName), hint };
}

/** Throws why the upload is given up. */
async function read(waiting: Waiting, earlier: Tries, settling: Settling): Promise<void> {
  const { upload } = waiting;
  const { clerk, inTurn, emit, signal } = settling;
  if (earlier.begun >= MAX_BEGUN)
    throw new ResearchError(
      "process-ended",
      `The server died ${earlier.begun} times while it read ${upload.fileName}.`,
      {
        hint: "Split the file, or give the server more memory.",
      },
    );
  const note = (tries: Tries) => saveTries(upload, tries).catch((error) => tell(upload, settling, error));
  const onProgress = (progress: number) => Object.assign(waiting, { progress });
  const waitMsAfter = (error: unknown, retried: number) =>
    signal.aborted || LASTING.test(failureOf(error, upload).code) ? undefined : BACKOFF_MS[earlier.failed + retried];

  async function attempt(indexer: Writer, retried: number): Promise<void> {
    signal.throwIfAborted();
    const [begun, failed] = [earlier.begun + retried, earlier.failed + retried];
    await note({ begun: begun + 1, failed });
    try {
      await indexer.call("index", upload, { signal, onEvent: emit, onProgress });
    } catch (error) {
      await note(signal.aborted ? { begun, failed } : { begun: begun + 1, failed: failed + 1 });
      signal.throwIfAborted();
      tell(upload, settling, failureOf(error, upload).message);
      // The next try meets whatever keeps this from the library.
      if (waitMsAfter(error, retried)) await clerk.call("queue", [upload]).catch(() => {});
      throw error;
    }
  }
  await retry((retried) => inTurn((indexer) => attempt(indexer, retried)), { waitMsAfter, signal });
}

/**
 * Ends when the library holds the upload or its failure, and its bytes are deleted, and says whether it was read. Only
 * the signal makes it reject.
 */
export async function settleUpload(waiting: Waiting, tries: Tries, settling: Settling): Promise<boolean> {
  const { upload } = waiting;
  const { clerk, signal } = settling;
  const failure = await read(waiting, tries, settling).then(
    () => null,
    (cause) => failureOf(cause, upload),
  );
  if (failure) signal.throwIfAborted();

  async function record(): Promise<void> {
    if (failure) await clerk.call("fail", { upload, failure });
    await dropContent(upload);
  }
  function waitMsAfter(error: unknown): number | undefined {
    if (signal.aborted) return undefined;
    waiting.unrecorded = failure;
    tell(upload, settling, error);
    return RECORDING_BACKOFF_MS;
  }
  await retry(record, { waitMsAfter, signal });
  return !failure;
}
