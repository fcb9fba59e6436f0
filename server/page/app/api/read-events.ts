import { EventSourceParserStream } from "eventsource-parser/stream";
import { type Call, send } from "./client.js";

/** Server-sent events, read with fetch because EventSource cannot send the token. */
export async function* readEvents<Event>(address: string, options: Call) {
  yield* eventsIn<Event>(await send(address, options));
}

export async function* eventsIn<Event>({ body }: Response) {
  const reader = body?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()).getReader();
  for (let read = await reader?.read(); read && !read.done; read = await reader?.read()) {
    const { id, data } = read.value;
    if (data) yield { id, event: JSON.parse(data) as Event };
  }
}
