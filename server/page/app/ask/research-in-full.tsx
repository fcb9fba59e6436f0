import type { ApiTurn } from "../../../../schemas/api/ask.js";
import type { ApiRun } from "../../../../schemas/api/runs.js";
import type { ServerInfo } from "../../../../schemas/api/server.js";
import { call } from "../api/client.js";
import { useAction } from "../api/use-action.js";
import { go } from "../parts/address.js";
import { Confirm } from "../parts/confirm.js";
import { Problem } from "../parts/problem.js";
import { say } from "./say.js";

interface Props {
  info: ServerInfo;
  turn: ApiTurn;
  from: { follow: string } | { sources: string[] };
}

export function ResearchInFull({ info, turn, from }: Props) {
  const { act, isBusy, failure } = useAction();
  async function start() {
    const body = { goal: turn.resolvedQuestion, ...from };
    go("runs", (await call<ApiRun>("runs", { body, headers: { "Idempotency-Key": turn.askedAt } })).runId);
  }
  const isPaid = info.sources.some(({ source, paid }) => paid && ("follow" in from || from.sources.includes(source)));
  if (info.paidModels || isPaid)
    return (
      <Confirm class="" label={say("inFull")} question={say("costs")} detail={say("costsDetail")} action={start} />
    );
  return (
    <>
      <button type="button" aria-disabled={isBusy} onClick={() => act(start)}>
        {say("inFull")}
      </button>
      <Problem failure={failure} />
    </>
  );
}
