import { sendingTo, whenSent } from "../documents/uploads.js";
import { go } from "../parts/address.js";
import { ask, newThreadId } from "./asking.js";

/** Goes to the new thread once the server has taken its question. A refusal is thrown, so that the form can stay. */
export async function startThread({ question, sources }: { question: string; sources: string[] }): Promise<void> {
  const threadId = newThreadId();
  await whenSent(sendingTo(sources.map((source) => source.replace(/^library:/, ""))));
  await ask({ threadId, question, sources });
  go("threads", threadId);
}
