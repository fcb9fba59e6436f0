import { INPUT_LIMITS } from "../../schemas/common/input-limits.js";
import { DocumentText } from "../../schemas/document-text.js";
import type { Workflow } from "../../schemas/jobs.js";
import { checkPlan } from "../engines/plan/check-plan.js";
import { checkEach, checkQuestions } from "../engines/table/asked.js";
import { readQuestionFile } from "../engines/table/question-file.js";
import { readClaimFile } from "../engines/verify/claim-file.js";
import { checkClaim, mergeClaims } from "../engines/verify/given.js";
import { isRecord } from "../platform/json.js";
import { schemaProblem } from "../platform/validation.js";
import { formatOf } from "../results/exports/save-table.js";
import { isTaskId } from "../runs/task-id.js";
import { invalid, sentencesIn, textOf } from "./job-cells.js";
import { findPath, type Ground, inputPath, outputPath, sourcePath } from "./job-paths.js";

/** Gives an inspection profile's name or path as a job keeps it, or refuses the profile. */
export type ProfileCheck = (given: string, ground: Ground) => Promise<string>;

export interface InputGround extends Ground {
  checkProfile: ProfileCheck;
}

type Field = (key: string, value: unknown, ground: InputGround) => unknown;

const wordsUpTo =
  (most: number): Field =>
  (key, value) => {
    const text = textOf(key, value);
    if (!/[\p{L}\p{N}]/u.test(text)) throw invalid(`The ${key} is empty.`, "State it in words.");
    if (text.length <= most) return text;
    throw invalid(
      `The ${key} has ${text.length} characters, and the limit is ${most}.`,
      "State it in a sentence or two.",
    );
  };

const sentence = wordsUpTo(INPUT_LIMITS.lineCharacters);

const file = (key: string, value: unknown, ground: Ground) => inputPath(textOf(key, value), ground);

const document: Field = (key, value, ground) => (schemaProblem(DocumentText, value) ? file(key, value, ground) : value);

const claims: Field = (_, value) => {
  const given = sentencesIn(value);
  if (given.length === 0) throw invalid("The list of claims is empty.", "Give at least one.");
  mergeClaims(given.map((claim, index) => checkClaim(isRecord(claim) ? claim : { claim }, `Claim ${index + 1}`)));
  return given;
};

const claimsFile: Field = async (key, value, ground) => {
  const path = file(key, value, ground);
  if (!ground.onWorkers) await readClaimFile(path);
  return path;
};

const questions: Field = (_, value) => checkQuestions(sentencesIn(value));

const questionsFile: Field = async (key, value, ground) => {
  const path = file(key, value, ground);
  if (!ground.onWorkers) checkQuestions(await readQuestionFile(path));
  return path;
};

const output: Field = (key, value, { folder }) => {
  formatOf(textOf(key, value));
  return outputPath(textOf(key, value), folder);
};

/** A run that has begun no longer needs the one that it follows, so a folder that is gone is left to the run. */
const follow: Field = (key, value, { folder }) => {
  const run = textOf(key, value);
  return isTaskId(run) ? run : (findPath(run, folder) ?? outputPath(run, folder));
};

const profile: Field = (key, value, ground) => ground.checkProfile(textOf(key, value), ground);

const suzieq: Field = (key, value, ground) => sourcePath(textOf(key, value), ground);

/** What each workflow is asked, which becomes a job's `input`. A job gives exactly one of `needs`. */
export const INPUTS: Record<Workflow, { fields: Record<string, Field>; needs: readonly string[] }> = {
  research: {
    fields: { goal: sentence, focus: sentence, follow, plan: (_, value) => checkPlan(value) },
    needs: ["goal"],
  },
  verify: {
    fields: { claims, claims_file: claimsFile, document, goal: sentence, focus: sentence },
    needs: ["claims", "claims_file", "document"],
  },
  table: {
    fields: {
      question: sentence,
      questions,
      questions_file: questionsFile,
      each: (_, value) => checkEach(sentencesIn(value)),
      match: sentence,
      output,
      goal: sentence,
      focus: sentence,
    },
    needs: ["question", "questions", "questions_file"],
  },
  ask: { fields: { question: wordsUpTo(INPUT_LIMITS.questionCharacters) }, needs: ["question"] },
  inspect: { fields: { profile, inventory: file, suzieq }, needs: ["profile"] },
};

export const INPUT_KEYS = [...new Set(Object.values(INPUTS).flatMap(({ fields }) => Object.keys(fields)))];
