import type { Job } from "../../../schemas/jobs.js";
import type { Entry } from "../../../schemas/schedule.js";
import { usesChat } from "../../../schemas/settings/engines.js";
import { anyRoleUsesChat } from "../../../schemas/settings/role-engines.js";
import { askEngineName } from "../../engines/ask/step-roles.js";
import { sum } from "../../platform/lists.js";
import { resolveSettings } from "../../platform/settings/resolve-settings.js";
import type { PassContext } from "./pass-context.js";
import { localDay } from "./ticks.js";

/** With less than this share of its budget, a run would mostly fall back to the local engine and report false changes. */
const LEAST_SHARE = 0.1;
const DAYS_KEPT = 31;

type Books = Pick<PassContext, "schedule" | "state" | "now">;

const rounded = (dollars: number) => Number(dollars.toFixed(6));
const today = ({ schedule, now }: Books) => localDay(now(), schedule.timezone);

export function usesChatModel({ workflow, settings: { engine, roles, read_locally } }: Job): boolean {
  if (workflow === "inspect") return usesChat(engine);
  const chosen = resolveSettings([{ origin: "the job", values: { engine, roles, read_locally } }]);
  return workflow === "ask" ? askEngineName(chosen) !== "local" : anyRoleUsesChat(chosen);
}

export const spentToday = (books: Books) => books.state.spent[today(books)] ?? 0;

/** What a job may spend: 0 when the cap does not concern it, and undefined when it must wait. */
export function allowanceFor({ job, pays_services }: Entry, books: Books): number | undefined {
  const cap = books.schedule.daily_cap;
  if (cap === null || !(usesChatModel(job) || pays_services)) return 0;
  // A run that began yesterday may spend today, so every open run counts.
  const reserved = sum(Object.values(books.state.entries).map(({ open }) => open?.reserved ?? 0));
  const wanted = Math.min(Number(job.settings.max_cost ?? cap), cap);
  const allowed = Math.min(wanted, rounded(cap - spentToday(books) - reserved));
  return allowed >= wanted * LEAST_SHARE ? allowed : undefined;
}

export function charge(dollars: number, books: Books): void {
  if (dollars === 0) return;
  const { [today(books)]: before = 0, ...others } = books.state.spent;
  const days = [...Object.entries(others), [today(books), rounded(before + dollars)] as const];
  books.state.spent = Object.fromEntries(days.slice(-DAYS_KEPT));
}
