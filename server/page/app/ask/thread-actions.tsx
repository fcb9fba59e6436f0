import type { ApiThread } from "../../../../schemas/api/threads.js";
import { path, send } from "../api/client.js";
import { Confirm } from "../parts/confirm.js";
import { Rename } from "../parts/rename.js";
import { forgetThread } from "./asking.js";
import { say } from "./say.js";

export function ThreadActions({ thread, onGone }: { thread: ApiThread; onGone: () => void }) {
  const name = thread.name ?? thread.question;
  const address = path`threads/${thread.threadId}`;
  async function remove() {
    await send(address, { method: "DELETE" });
    forgetThread(thread.threadId);
    onGone();
  }
  return (
    <>
      <Rename name={name} maxLength={200} action={(name) => send(address, { method: "PATCH", body: { name } })} />
      <Confirm
        label={say("delete")}
        subject={name}
        question={say("deleteThread", { name })}
        detail={say("deleteDetail")}
        action={remove}
      />
    </>
  );
}
