import type { ApiDocument, UploadReply } from "../../../../schemas/api/documents.js";
import { call, failureOf, LOST, path } from "../api/client.js";
import { refresh } from "../api/use-reply.js";
import { size } from "../parts/format.js";
import { Store } from "../state/store.js";
import type { ChosenFile } from "./chosen-files.js";
import { say } from "./say.js";

const POLL_MS = 500;
const RETRY_MS = 2000;

/** A file that this tab adds, from its choosing until the library has read it. */
export interface Upload extends ChosenFile {
  library: string;
  state: "waiting" | "sending" | "copy" | ApiDocument["status"];
  document?: ApiDocument;
  isRevised?: boolean;
  failure?: { code?: string; message: string; hint?: string } | undefined;
}

export const uploads = new Store<Upload[]>([]);

const isUnsent = ({ state }: Upload) => state === "waiting" || state === "sending";
export const isOver = ({ state }: Upload) => state === "completed" || state === "failed" || state === "copy";

export const dismiss = (library: string, passes: (upload: Upload) => boolean = isOver) =>
  uploads.set(uploads.value.filter((one) => one.library !== library || !passes(one)));

const change = ({ file }: Upload, changes: Partial<Upload>) =>
  uploads.set(uploads.value.map((one) => (one.file === file ? { ...one, ...changes } : one)));

export const sendingTo = (libraries: readonly string[]) =>
  uploads.value.filter((one) => isUnsent(one) && libraries.includes(one.library));

/** Ends when the server has taken or refused each of them. Until then it cannot know that it should wait for them. */
export function whenSent(some: readonly Upload[]): Promise<void> {
  const files = new Set(some.map(({ file }) => file));
  return new Promise((resolve) => {
    const check = () => {
      if (uploads.value.some((one) => isUnsent(one) && files.has(one.file))) return;
      stop();
      resolve();
    };
    const stop = uploads.watch(check);
    check();
  });
}

addEventListener("beforeunload", (event) => uploads.value.some(isUnsent) && event.preventDefault());

const pause = (waitMs: number) => new Promise((resolve) => setTimeout(resolve, waitMs));

async function faultOf(file: File, maxBytes: number): Promise<string | undefined> {
  if (file.size > maxBytes) return say("tooLarge", { size: size(maxBytes) });
  const reading = file.slice(0, 1).arrayBuffer();
  return reading.then(
    () => undefined,
    () => say("unreadable"),
  );
}

/** A large folder fills the server's queue, and then waits for room. */
async function post({ file, name, library }: Upload): Promise<UploadReply> {
  const body = new FormData();
  body.append("agentId", library);
  body.append("files", file, name);
  for (; ; await pause(RETRY_MS))
    try {
      return await call<UploadReply>("documents/upload", { body });
    } catch (error) {
      if (failureOf(error).code !== "too-many-requests") throw error;
    }
}

async function watch(one: Upload, documentId: string): Promise<void> {
  for (; ; await pause(POLL_MS))
    try {
      const document = await call<ApiDocument>(path`documents/${documentId}?agentId=${one.library}`);
      change(one, { state: document.status, document, failure: document.error ?? undefined });
      if (document.status === "completed" || document.status === "failed") return refresh();
    } catch (error) {
      if (failureOf(error) !== LOST) return change(one, { state: "failed", failure: failureOf(error) });
    }
}

/** One request a file, so that a refused file does not take the others with it. */
export async function upload(files: ChosenFile[], library: string, maxBytes: number): Promise<void> {
  const added = files.map((chosen): Upload => ({ ...chosen, library, state: "waiting" }));
  dismiss(library, ({ name, state }) => state === "failed" && files.some((chosen) => chosen.name === name));
  uploads.set([...added, ...uploads.value]);
  let watching = Promise.resolve();
  for (const one of added) {
    const message = await faultOf(one.file, maxBytes);
    change(one, message ? { state: "failed", failure: { message } } : { state: "sending" });
    if (message) continue;
    try {
      for (const { duplicate, note, documentId } of (await post(one)).files) {
        change(one, { state: duplicate ? "copy" : "queued", isRevised: !duplicate && !!note });
        if (!duplicate) watching = watching.then(() => watch(one, documentId));
      }
      refresh();
    } catch (error) {
      change(one, { state: "failed", failure: failureOf(error) });
    }
  }
}
