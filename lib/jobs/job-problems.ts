import { ResearchError } from "../errors.js";

const SHOWN_PROBLEMS = 20;

export function refuse(place: string, cause: string, hint: string): never {
  throw new ResearchError("input-invalid", `${place}: ${cause}`, { hint });
}

/** Runs a check that knows nothing of job files, and names the place in its refusal. */
export async function checkAt<Result>(place: string, check: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await check();
  } catch (cause) {
    if (!(cause instanceof ResearchError)) throw cause;
    throw new ResearchError(cause.code, `${place}: ${cause.message}`, { hint: cause.hint, cause });
  }
}

/** Throws one error for all that is wrong with a file, so that it can be mended in one go. */
export function refuseProblems(found: readonly ResearchError[]): void {
  const problems = [...new Map(found.map((problem) => [problem.message, problem])).values()];
  if (problems.length === 0) return;
  if (problems.length === 1) throw problems[0];
  const shown = problems.slice(0, SHOWN_PROBLEMS);
  const lines = shown.map(({ message, hint }, index) =>
    hint === shown[index - 1]?.hint ? `  ${message}` : `  ${message} ${hint}`,
  );
  if (problems.length > shown.length) lines.push(`  And ${problems.length - shown.length} more.`);
  throw new ResearchError("input-invalid", [`The file has ${problems.length} problems.`, ...lines].join("\n"), {
    hint: "Nothing was run. Mend them and run it again.",
  });
}
