import { type Call, send } from "./client.js";

/** Server-sent events, read with fetch because EventSource cannot send the token. */
export async function* readEvents<Event>(address: string, options: Call) {
  const reader = (await send(address, options)).body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let read = await reader?.read(); read && !read.done; read = await reader?.read()) {
    const blocks = (rest + read.value).split("\n\n");
    rest = blocks.pop() ?? "";
    for (const block of blocks) {
      const field = (name: string) =>
        block
          .split("\n")
          .flatMap((line) => (line.startsWith(`${name}: `) ? line.slice(name.length + 2) : []))
          .join("\n");
      if (field("data")) yield { id: field("id"), event: JSON.parse(field("data")) as Event };
    }
  }
}
