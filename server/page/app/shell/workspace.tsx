import { useEffect, useRef } from "preact/hooks";
import type { ServerInfo } from "../../../../schemas/api/server.js";
import { isLost, keepToken } from "../api/session.js";
import { useReply } from "../api/use-reply.js";
import { address } from "../parts/address.js";
import { Pending } from "../parts/pending.js";
import { language } from "../state/language.js";
import { useStore } from "../state/store.js";
import { Header } from "./header.js";
import { say } from "./say.js";
import { useScrollMemory } from "./use-scroll-memory.js";
import { tabOf, View } from "./view.js";

export function Workspace() {
  const parts = useStore(address);
  const lost = useStore(isLost);
  const spoken = useStore(language);
  const { reply, failure } = useReply<ServerInfo>("info", { pollMs: () => 5000 });
  // One failed poll must not take away the view.
  const known = useRef(reply);
  known.current = reply ?? known.current;
  const info = known.current;
  useEffect(() => info && keepToken(), [!info]);
  useScrollMemory(parts.join("/"));
  return (
    <>
      <Header current={tabOf(parts)} />
      <div class="connection" role="status">
        {lost && <p class="lost">{say("lost")}</p>}
      </div>
      <main key={spoken}>
        {info ? (
          <View info={info} parts={parts} />
        ) : (
          <div class="sheet">
            <Pending failure={failure} />
          </div>
        )}
      </main>
    </>
  );
}
