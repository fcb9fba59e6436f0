import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ApiCitation } from "../../../../schemas/api/ask.js";
import type { ServerInfo } from "../../../../schemas/api/server.js";
import { Heading } from "../parts/heading.js";
import { ask, clear, stop } from "./asking.js";
import { Composer } from "./composer.js";
import { Passage } from "./passage.js";
import type { Turn } from "./turn.js";
import { TurnView } from "./turn-view.js";

const NEAR_END_PX = 60;

export function Chat({ info, library, turns }: { info: ServerInfo; library: string; turns: Turn[] }) {
  const [opened, setOpened] = useState<ApiCitation>();
  const log = useRef<HTMLDivElement>(null);
  // The view follows the answer unless the reader has scrolled up.
  const isAtEnd = useRef(true);
  const last = turns.at(-1);
  useLayoutEffect(() => {
    if (isAtEnd.current) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [last]);
  const onAsk = (question: string) => {
    isAtEnd.current = true;
    void ask(library, question, info);
  };
  return (
    <section class="chat" aria-label="Chat">
      <header class="row spread">
        <Heading>Ask the library</Heading>
        <button type="button" class="quiet" aria-disabled={!last} onClick={() => clear(library)}>
          Clear thread
        </button>
      </header>
      <div
        ref={log}
        class="log"
        role="log"
        aria-label="Thread"
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          isAtEnd.current = scrollHeight - scrollTop - clientHeight < NEAR_END_PX;
        }}
      >
        {!last && (
          <div class="empty">
            <h2>Answers that show their source</h2>
            <p>
              Add documents, then ask about them. Each citation opens the passage that it rests on. If the documents do
              not hold the answer, you are told so.
            </p>
          </div>
        )}
        {turns.map((turn, at) => (
          <TurnView
            key={at}
            turn={turn}
            onOpen={setOpened}
            onRetry={turn === last ? () => onAsk(turn.question) : undefined}
          />
        ))}
      </div>
      <Composer isBusy={last?.state === "running"} isFollowUp={!!last} onAsk={onAsk} onStop={() => stop(library)} />
      {opened && <Passage citation={opened} library={library} onClose={() => setOpened(undefined)} />}
    </section>
  );
}
