import { stepOf, tagged } from "./simulated-model.js";
import type { Received } from "./stand-in.js";

/** Each quote in part of a prompt, with the source and the context that tell it from the same words elsewhere. */
function quotesIn(text: string): string[] {
  return text
    .split(/(?=<source>)/)
    .flatMap((part) =>
      [...part.matchAll(/(?:<context>(.*)<\/context>\n)?<quote id="\w+">(.*)<\/quote>/g)].map(([, context, quote]) =>
        [tagged(part, "source")[0]?.body, context, quote].join(" | "),
      ),
    );
}

/** Every claim or question with a quote that a model was asked to judge or read, as often as it was asked. */
export function judgedPairs(requests: readonly Received[]): string[] {
  return requests.flatMap((request) => {
    const { content } = request.messages[0];
    const step = stepOf(request);
    const cases = step === "judge" ? tagged(content, "case").map(({ body }) => body) : step === "read" ? [content] : [];
    return cases.flatMap((text) => {
      const [claim] = tagged(text, step === "judge" ? "claim" : "question");
      return quotesIn(text).map((quote) => `${claim.body} | ${quote}`);
    });
  });
}
