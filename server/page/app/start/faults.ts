import type { ServerInfo } from "../../../../schemas/api/server.js";
import { INPUT_LIMITS } from "../../../../schemas/common/input-limits.js";
import { isWebAddress } from "../parts/format.js";
import { pagesOf } from "./chosen-sources.js";
import type { Form } from "./form.js";
import { linesOf } from "./lines.js";
import type { PlanDraft } from "./plan-draft.js";
import { planIn } from "./request.js";
import { say } from "./say.js";

/** What the server would refuse, by field, in the page's language. */
export type Faults = Partial<Record<"text" | "focus" | "subjects" | "pages" | "plan", string | undefined>>;

const { lineCharacters, questionCharacters, documentCharacters, claims, columns, cells } = INPUT_LIMITS;

const hasWords = (text: string) => /[\p{L}\p{N}]/u.test(text);
const lengthOf = (text: string) => text.replace(/\s+/g, " ").trim().length;

const tooLong = (length: number, most: number) => (length > most ? say("tooLong", { length, most }) : undefined);

function faultOfLines(text: string, most: number): string | undefined {
  const { length } = linesOf(text);
  if (length > most) return say("tooManyLines", { length, most });
  for (const [at, line] of text.split("\n").entries()) {
    if (line.trim() && !hasWords(line)) return say("wordlessLine", { line: at + 1 });
    if (lengthOf(line) > lineCharacters)
      return say("longLine", { line: at + 1, length: lengthOf(line), most: lineCharacters });
  }
  return undefined;
}

function faultOfText({ task, text, isClaimList }: Form): string | undefined {
  if (task === "table") return faultOfLines(text, columns);
  if (task === "check") return isClaimList ? faultOfLines(text, claims) : tooLong(text.length, documentCharacters);
  return tooLong(lengthOf(text), task === "answer" ? questionCharacters : lineCharacters);
}

function faultOfPlan({ parts }: PlanDraft): string | undefined {
  const written = parts.filter(({ question, searches }) => question.trim() || searches.trim());
  if (written.length === 0 || !written.every(({ question }) => hasWords(question))) return say("planNeedsQuestion");
  const searches = parts.flatMap((part) => linesOf(part.searches));
  if (searches.length > INPUT_LIMITS.searches) return say("tooManySearches", { most: INPUT_LIMITS.searches });
  const longest = Math.max(...[...searches, ...parts.map(({ question }) => question)].map(lengthOf));
  return tooLong(longest, questionCharacters);
}

/** What is too long is said while it is typed. What is missing or half typed is said once Start has been tried. */
export function faultsOf(form: Form, info: ServerInfo, wasTried: boolean): Faults {
  const { task, text, focus, file, rows, subjects } = form;
  const lacking = (value: string, key: "noQuestion" | "noText" | "noSubjects") =>
    wasTried && !hasWords(value) ? say(key) : undefined;
  const plan = planIn(form);
  const stray = pagesOf(form, info).find((page) => !isWebAddress(page) || !URL.canParse(page));
  const mostRows = Math.floor(cells / Math.max(1, linesOf(text).length));
  return {
    ...(!(task === "check" && file) && {
      text: lacking(text, task === "check" ? "noText" : "noQuestion") ?? faultOfText(form),
    }),
    ...(task === "research" && { focus: tooLong(lengthOf(focus), lineCharacters) }),
    ...(task === "table" &&
      rows === "subjects" && { subjects: lacking(subjects, "noSubjects") ?? faultOfLines(subjects, mostRows) }),
    ...(wasTried && stray && { pages: say("notAnAddress", { address: stray.slice(0, 60) }) }),
    ...(wasTried && plan && { plan: faultOfPlan(plan) }),
  };
}
