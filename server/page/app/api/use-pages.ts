import { useEffect, useState } from "preact/hooks";
import { call } from "./client.js";
import { useReply } from "./use-reply.js";

/** The first `count` pages of a list. The first always shows, so that what is new is never out of sight. */
export function usePages<Page extends { total: number; limit: number }>(
  address: string,
  count: number,
  pollMs: (first: Page | undefined) => number,
) {
  const { reply: first, failure } = useReply<Page>(address, { pollMs });
  const [later, setLater] = useState<{ address?: string; pages: Page[] }>({ pages: [] });
  useEffect(() => {
    if (!first) return;
    const left = new AbortController();
    const length = Math.min(count, Math.ceil(first.total / first.limit)) - 1;
    const loading = Array.from({ length }, (_, at) => call<Page>(`${address}&page=${at + 2}`, { signal: left.signal }));
    // After a failure the last pages stay, until the next poll.
    Promise.all(loading).then(
      (pages) => setLater({ address, pages }),
      () => {},
    );
    return () => left.abort();
  }, [first, count]);
  return {
    pages: first && [first, ...(later.address === address ? later.pages : [])],
    total: first?.total ?? 0,
    failure,
  };
}
