import type { RunBody } from "../../../../schemas/api/runs.js";
import type { Depth } from "../../../../schemas/common/vocabulary.js";
import type { DocumentText } from "../../../../schemas/document-text.js";
import { draftOf } from "../state/draft.js";
import type { PlanDraft } from "./plan-draft.js";

export const TASKS = ["answer", "research", "check", "table"] as const;
export type Task = (typeof TASKS)[number];

/** All that the first screen holds. */
export interface Form {
  task: Task;
  /** The question, the text to check, or a table's questions. It stays when the task is changed. */
  text: string;
  focus: string;
  depth?: Depth | undefined;
  /** The sources that the user ticked or unticked. The rest are as the server has them. */
  picks: Record<string, boolean>;
  pages: string;
  isClaimList: boolean;
  /** Checked in the place of `text`. */
  file?: DocumentText | undefined;
  rows: "document" | "subjects";
  subjects: string;
  plan?: PlanDraft | undefined;
  /** What an earlier run was asked that has no field here. */
  carried?: Pick<RunBody, "follow" | "match" | "length" | "risk" | "lang" | "since" | "until"> | undefined;
  /** Sent with every try until one is answered, so that a lost reply makes no second run. */
  key?: string | undefined;
  isSent?: boolean;
}

export const EMPTY: Form = {
  task: "answer",
  text: "",
  focus: "",
  picks: {},
  pages: "",
  isClaimList: false,
  rows: "document",
  subjects: "",
};

export const draft = draftOf("start", EMPTY);

export const change = (changed: Partial<Form>) => draft.set({ ...draft.value, isSent: false, ...changed });
export const pick = (source: string, isOn: boolean) => change({ picks: { ...draft.value.picks, [source]: isOn } });

/** What was sent is still there after Back, and goes when a new question is asked for. */
export function clearSent(): void {
  const { isSent, task, picks, depth } = draft.value;
  if (isSent) draft.set({ ...EMPTY, task, picks, depth });
}
