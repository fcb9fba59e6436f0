import type { Say } from "../../../platform/templates/wording.js";

/** The text with each day, such as 2025-09-12, as the report's language writes it. Never for a source's own words. */
export const daysInWords = (text: string, say: Say) =>
  text.replace(/\b(\d{4})-(0[1-9]|1[0-2])-(\d\d)\b/g, (_, year, month, day) =>
    say("handout.day", { year, month: say("handout.months").split(",")[Number(month) - 1], day: Number(day) }),
  );
