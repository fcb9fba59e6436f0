import { useEffect, useRef, useState } from "preact/hooks";
import type { ServerInfo } from "../../../../schemas/api/server.js";
import { useAction } from "../api/use-action.js";
import { isWebAddress } from "../parts/format.js";
import { Problem } from "../parts/problem.js";
import { AnswerSettings } from "./answer-settings.js";
import { ask, stop } from "./asking.js";
import { Composer } from "./composer.js";
import { OpenTurnView } from "./open-turn-view.js";
import { ResearchInFull } from "./research-in-full.js";
import { say } from "./say.js";
import { ThreadSources } from "./thread-sources.js";
import { TurnView } from "./turn-view.js";
import type { ShownThread } from "./use-thread.js";

interface Props {
  info: ServerInfo;
  thread: ShownThread;
  /** The run that is asked, in place of sources. */
  runId: string | undefined;
  /** The view's own title. A first question that says the same is not repeated. */
  title?: string;
}

export function Conversation({ info, thread: { threadId, stored, turns, open }, runId, title }: Props) {
  const { act, isBusy, failure } = useAction();
  const [picked, setPicked] = useState<string[]>();
  const isOffered = (source: string) => isWebAddress(source) || info.sources.some((one) => one.source === source);
  const sources = picked ?? stored?.sources.filter(isOffered) ?? [];
  const lacksSources = !runId && !!stored && sources.length === 0;
  const [only, other] = stored?.sources ?? [];
  const library = other ? undefined : /^library:(.*)$/.exec(only ?? "")?.[1];
  const isAnswering = open?.state === "running" || open?.state === "elsewhere";
  const end = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (open?.state === "running" && turns.length > 0) end.current?.scrollIntoView({ block: "nearest" });
  }, [open?.state]);

  const [isRefused, setRefused] = useState(false);
  function onAsk(question: string, onTaken?: () => void) {
    setRefused(lacksSources);
    if (!lacksSources) void act(() => ask({ threadId, question, ...(runId ? { runId } : { sources }) }).then(onTaken));
  }
  const Question = title === undefined ? "h3" : "h2";
  const heading = (question: string, at: number) =>
    (at > 0 || question !== title) && <Question dir="auto">{question}</Question>;
  const from = runId ? { follow: runId } : { sources };
  return (
    <div class="conversation">
      <div role="log">
        {turns.map((turn, at) => (
          <article key={turn.askedAt} class="turn">
            {heading(turn.question, at)}
            <TurnView turn={turn} library={library}>
              {!lacksSources && <ResearchInFull info={info} turn={turn} from={from} />}
              {!turn.answered && !open && turn === turns.at(-1) && (
                <button type="button" onClick={() => onAsk(turn.question)}>
                  {say("again")}
                </button>
              )}
            </TurnView>
          </article>
        ))}
        {open && (
          <article class="turn" aria-busy={isAnswering}>
            {heading(open.question, turns.length)}
            <OpenTurnView turn={open} onStop={() => stop(threadId)} onRetry={() => onAsk(open.question)} />
          </article>
        )}
      </div>
      <div ref={end} class="asking-on">
        <Problem failure={isRefused && lacksSources ? { message: say("chooseSources") } : failure} />
        <Composer
          draftName={runId ? `follow-up.${runId}` : `thread.${threadId}`}
          isBusy={isBusy || isAnswering}
          onAsk={onAsk}
          onStop={() => stop(threadId)}
        />
        {!runId && stored && <ThreadSources info={info} chosen={sources} onChange={setPicked} />}
        <AnswerSettings info={info} />
      </div>
    </div>
  );
}
