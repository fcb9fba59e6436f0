import type { Ground } from "../../schemas/ask.js";

interface Open {
  threadId: string;
  ground: Ground;
  stop: AbortController;
  ending: Promise<unknown>;
}

/** The questions that this server is answering. */
export class OpenQuestions {
  private readonly open = new Set<Open>();

  during<Result>(threadId: string, ground: Ground, work: (stopped: AbortSignal) => Promise<Result>): Promise<Result> {
    const stop = new AbortController();
    const ending = work(stop.signal);
    const one = { threadId, ground, stop, ending };
    this.open.add(one);
    return ending.finally(() => this.open.delete(one));
  }

  areIn(threadId: string): boolean {
    return [...this.open].some((one) => one.threadId === threadId);
  }

  read(source: string): boolean {
    return [...this.open].some(({ ground }) => "sources" in ground && ground.sources.includes(source));
  }

  /** When it ends, nothing more is written to the thread. */
  async stop(threadId: string): Promise<void> {
    const own = [...this.open].filter((one) => one.threadId === threadId);
    for (const { stop } of own) stop.abort();
    await Promise.allSettled(own.map(({ ending }) => ending));
  }
}
