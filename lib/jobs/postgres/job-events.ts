import type { ResearchEvent } from "../../../schemas/events.js";
import type { Queries } from "../../platform/storage/postgres.js";
import type { Claim } from "./leases.js";
import { HELD } from "./tables.js";

const KEPT = new Set(["run_started", "prepared", "phase_started", "checkpoint", "provisional", "notice"]);
const MOST_EVENTS = 200;

/** Stands among a job's past events for an ending that it went on from, so that each event keeps its number. */
export const ENDING = JSON.stringify({ type: "ended" });

/** Keeps a job's coarse events, in order, for those who follow it from elsewhere. No run waits for one or fails by it. */
export function eventKeeper(queries: Queries, { task_id, token, events }: Claim, onError: (error: unknown) => void) {
  let count = events;
  let kept: Promise<unknown> = Promise.resolve();
  return {
    keep(event: ResearchEvent): void {
      if (!KEPT.has(event.type) || count >= MOST_EVENTS) return;
      const text = JSON.stringify(event.type === "run_started" ? { ...event, folder: task_id } : event);
      const values = [task_id, token, text, count++];
      const sql = `UPDATE research.jobs SET events = events || $3::text WHERE ${HELD} AND cardinality(events) <= $4`;
      kept = kept.then(() => queries.query(sql, values)).catch(onError);
    },
    settled: () => kept,
  };
}
