import type { Failure } from "../../../../schemas/api/common.js";
import { ApiError, failureOf, send } from "../api/client.js";
import { refresh } from "../api/use-reply.js";
import { size } from "../format.js";
import { Store } from "../store.js";

/** A file that the server has not taken yet. */
export interface Upload {
  file: File;
  library: string;
  failure?: Failure;
}

export const uploads = new Store<Upload[]>([]);
export const dismiss = (upload: Upload) => uploads.set(uploads.value.filter((each) => each !== upload));

addEventListener("beforeunload", (event) => uploads.value.some(({ failure }) => !failure) && event.preventDefault());

const refused = (message: string, hint: string) => new ApiError({ code: "input-invalid", message, hint });

async function sendFile({ file, library }: Upload, maxBytes: number): Promise<void> {
  if (file.size > maxBytes) throw refused(`It is over the limit of ${size(maxBytes)}.`, "Split it into smaller files.");
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => {
      throw refused("It cannot be read.", "If it is a folder, add the files inside it.");
    });
  const body = new FormData();
  body.append("agentId", library);
  body.append("files", file);
  await send("documents/upload", { body });
}

/** One request a file, so that a refused file does not take the others with it. */
export async function upload(files: File[], library: string, maxBytes: number): Promise<void> {
  const added = files.map((file) => ({ file, library }));
  uploads.set([...added, ...uploads.value]);
  for (const one of added) {
    try {
      await sendFile(one, maxBytes);
      dismiss(one);
      refresh();
    } catch (error) {
      uploads.set(uploads.value.map((each) => (each === one ? { ...one, failure: failureOf(error) } : each)));
    }
  }
}
