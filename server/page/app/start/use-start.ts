import { useState } from "preact/hooks";
import type { ApiRun } from "../../../../schemas/api/runs.js";
import type { ServerInfo } from "../../../../schemas/api/server.js";
import type { PlanResult } from "../../../../schemas/plan.js";
import { call } from "../api/client.js";
import { useAction } from "../api/use-action.js";
import { startThread } from "../ask/start-thread.js";
import { sendingTo, whenSent } from "../documents/uploads.js";
import { go } from "../parts/address.js";
import { costsMoney, sourcesOf } from "./chosen-sources.js";
import { faultsOf } from "./faults.js";
import { change, draft, type Form } from "./form.js";
import { planDraftOf, topicOf } from "./plan-draft.js";
import { planIn, requestOf } from "./request.js";

const signatureOf = (form: Form, info: ServerInfo) => JSON.stringify(requestOf(form, info));

/** Of the request as it stands now. */
export function estimateOf(form: Form, info: ServerInfo) {
  const priced = planIn(form)?.priced;
  return priced?.request === signatureOf(form, info) ? priced.estimate : undefined;
}

async function showPlan(form: Form, info: ServerInfo): Promise<void> {
  const result = await call<PlanResult>("plans", { body: requestOf(form, info) });
  const plan = planIn(form) ?? planDraftOf(topicOf(form), result.plan);
  const priced = { estimate: result.estimate, request: signatureOf({ ...form, plan }, info) };
  // What was typed into the plan meanwhile stays.
  change({ plan: { ...(planIn(draft.value) ?? plan), priced } });
}

async function startRun(form: Form, info: ServerInfo): Promise<void> {
  const key = form.key ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  change({ key });
  const { runId } = await call<ApiRun>("runs", { body: requestOf(form, info), headers: { "Idempotency-Key": key } });
  change({ key: undefined });
  go("runs", runId);
}

/** What the first screen's buttons do. Nothing that costs money starts before the user has seen what it is. */
export function useStart(shown: ServerInfo) {
  const { act, dismiss, isBusy, failure } = useAction();
  const [wasTried, setTried] = useState(false);
  const [lacksSource, setLacksSource] = useState(false);
  const [warnedOf, setWarnedOf] = useState<string>();
  const [doing, setDoing] = useState<"waiting" | "planning" | "starting">("starting");

  async function proceed(wantsPlan: boolean): Promise<void> {
    setDoing("waiting");
    await whenSent(sendingTo([shown.defaultAgentId, ...shown.agentIds]));
    setDoing("starting");
    // An upload may just have made its library.
    const info = await call<ServerInfo>("info");
    const form = draft.value;
    const sources = sourcesOf(form, info);
    if (sources.length === 0 && !(form.task === "research" && form.carried?.follow)) return setLacksSource(true);
    const isPaid = costsMoney(form, info);
    if (form.task === "answer") await startThread({ question: form.text.trim(), sources });
    else if (form.task === "research" && (wantsPlan || (isPaid && !estimateOf(form, info)))) {
      setDoing("planning");
      return showPlan(form, info);
    } else if (form.task !== "research" && isPaid && warnedOf !== signatureOf(form, info))
      return setWarnedOf(signatureOf(form, info));
    else await startRun(form, info);
    change({ isSent: true });
  }

  function submit(wantsPlan: boolean): void {
    setTried(true);
    setLacksSource(false);
    if (!Object.values(faultsOf(draft.value, shown, true)).some(Boolean)) void act(() => proceed(wantsPlan));
    else requestAnimationFrame(() => document.querySelector<HTMLElement>("main [aria-invalid=true]")?.focus());
  }

  const isWarned = warnedOf !== undefined && warnedOf === signatureOf(draft.value, shown);
  return { submit, dismiss, failure, wasTried, lacksSource, isWarned, doing: isBusy ? doing : undefined };
}
