import { mkdtemp, rm } from "node:fs/promises";
import type { IncomingMessage } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Type from "typebox";
import { ResearchError } from "../../lib/platform/errors.js";
import { Subprocess } from "../../lib/platform/processes/subprocess.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { Turns } from "../../lib/platform/turns.js";
import { Closed } from "../../schemas/common/fields.js";
import { DocumentText } from "../../schemas/document-text.js";
import { drain, readForm } from "../documents/read-form.js";
import { maxFileBytes } from "../documents/receive-upload.js";
import { route, type ServerPart } from "../http/route.js";
import type { TextMethods } from "./text-main.js";

const IDLE_MS = 60_000;

async function receive(request: IncomingMessage, folder: string, runtime: Runtime) {
  const { files } = await readForm(request, folder, maxFileBytes(runtime)).catch(async (error: unknown) => {
    await drain(request);
    throw error;
  });
  if (files[0] && files.length === 1) return { fileName: files[0].fileName, contentPath: join(folder, "0") };
  throw new ResearchError("input-invalid", `The form has ${files.length} files.`, { hint: 'Send one, as "file".' });
}

/** A file to check is no source, so it enters no library, and is deleted once it is read. */
export async function openTextRoutes(runtime: Runtime): Promise<ServerPart> {
  const reader = new Subprocess<TextMethods>("server/texts/text-main.js", runtime, { idleMs: IDLE_MS });
  const turns = new Turns();
  const read = route(
    {
      name: "readText",
      summary: 'Read a file, and give it as the "document" of a run of verify. The file is not kept',
      method: "post",
      path: "texts",
      form: Closed({ file: Type.String({ format: "binary" }) }),
      reply: DocumentText,
    },
    async ({ context, signal }) => {
      const folder = await mkdtemp(join(tmpdir(), "research-text-"));
      try {
        const file = await receive(context.env.incoming, folder, runtime);
        return await turns.take("reading", () => reader.call("read", file, { signal }));
      } finally {
        await rm(folder, { recursive: true, force: true });
      }
    },
  );
  return { routes: [read], close: () => reader.close() };
}
