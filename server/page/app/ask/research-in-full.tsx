import type { ApiTurn } from "../../../../schemas/api/ask.js";
import type { ApiRun } from "../../../../schemas/api/runs.js";
import type { ServerInfo } from "../../../../schemas/api/server.js";
import { call } from "../api/client.js";
import { useAction } from "../api/use-action.js";
import { go } from "../parts/address.js";
import { Problem } from "../parts/problem.js";
import { handedRequest } from "../state/handed-request.js";
import { say } from "./say.js";

interface Props {
  info: ServerInfo;
  turn: ApiTurn;
  from: { follow: string } | { sources: string[] };
}

export function ResearchInFull({ info, turn, from }: Props) {
  const { act, isBusy, failure } = useAction();
  const isPaid = info.sources.some(({ source, paid }) => paid && ("follow" in from || from.sources.includes(source)));
  async function start() {
    const body = { goal: turn.resolvedQuestion, ...from };
    if (info.paidModels || isPaid) {
      handedRequest.set(body);
      return go();
    }
    go("runs", (await call<ApiRun>("runs", { body, headers: { "Idempotency-Key": turn.askedAt } })).runId);
  }
  return (
    <>
      <button type="button" aria-disabled={isBusy} onClick={() => act(start)}>
        {say("inFull")}
      </button>
      <Problem failure={failure} />
    </>
  );
}
