import type { Diagnosis } from "../../../lib/network/diagnosis/diagnosis.js";
import { type DiagnoseHandler, devicesRead, type Investigation } from "./context.js";

const LIVE = 0.95;
/** No fault was seen, but not everything was. */
const PARTLY_SEEN = 0.5;

function bestCause(known: Investigation) {
  const [found] = known.live?.causes ?? [];
  if (found) return { ...found, confidence: LIVE, basis: "live" as const };
  if (known.proposed) return { ...known.proposed, basis: "model" as const };
  // A device that was read live has overruled its snapshot.
  const read = devicesRead(known);
  const standing = known.snapshot.find(({ cause }) => !read.has(cause.device));
  return standing && { ...standing, basis: "snapshot" as const };
}

function withoutCause(known: Investigation): Pick<Diagnosis, "status" | "confidence" | "basis"> {
  const read = devicesRead(known);
  if (read.size === 0)
    return known.snapshotRead
      ? { status: "no_cause", confidence: 0, basis: "snapshot" }
      : { status: "not_seen", confidence: 0, basis: null };
  if (known.live?.symptomSeen) return { status: "no_cause", confidence: 0, basis: "live" };
  const missed = [...known.trouble.devices, ...known.unseen.flatMap(({ device }) => device ?? [])];
  return missed.every((device) => read.has(device))
    ? { status: "no_fault", confidence: LIVE, basis: "live" }
    : { status: "no_cause", confidence: PARTLY_SEEN, basis: "live" };
}

/** Live readings outrank a model's proposal, which outranks a snapshot. A past case has no say. */
export const conclude: DiagnoseHandler = async ({ say, language }, known) => {
  const { trouble, live } = known;
  const best = bestCause(known);
  const { status, confidence, basis } = best
    ? { ...best, status: best.basis === "live" ? ("root_cause" as const) : ("suspected" as const) }
    : withoutCause(known);
  return {
    diagnosis: {
      symptom: trouble.text,
      category: trouble.category,
      language,
      status,
      root_cause: best?.cause ?? null,
      confidence,
      confirmed: status === "root_cause" || status === "no_fault",
      basis,
      evidence: best?.evidence ?? [],
      recommendation: best?.recommendation ?? say(basis === "snapshot" ? "advice_snapshot" : `advice_${status}`),
      other_causes: live?.causes.slice(1) ?? [],
      unrelated: live?.unrelated ?? [],
      snapshot_findings: known.snapshot,
      unseen: known.unseen,
      checked: live?.checked ?? [],
      similar_cases: known.similar,
      syslog: known.syslog,
      suspects: known.suspects,
      layer_order: known.layers,
      model_rounds: known.rounds,
      stop_reason: known.stop ?? (basis === "live" && best ? "root_cause" : "rules_done"),
      case_id: null,
    },
  };
};
