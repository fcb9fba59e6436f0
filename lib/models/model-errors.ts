import { messageOf, ResearchError, systemCodeOf } from "../errors.js";

export const CHOOSE_ANOTHER = "Check the settings models.embedder, models.reranker, models.entailer and models.reader.";

export function unavailable(message: string, hint: string): ResearchError {
  return new ResearchError("model-unavailable", message, { hint });
}

/** Gives any failure to fetch, build or load a model the one code that callers fall back on. */
export function asUnavailable(error: unknown, modelId: string): ResearchError {
  if (error instanceof ResearchError) return error;
  const explain = (reason: string, hint: string) =>
    new ResearchError("model-unavailable", `The model ${modelId} is unavailable: ${reason}`, { hint, cause: error });
  switch (systemCodeOf(error)) {
    case "ENOSPC":
    case "EDQUOT":
      return explain("the disk is full.", "Free some space, or set HF_HOME to a folder on a larger disk.");
    case "EACCES":
    case "EPERM":
    case "EROFS":
    case "ENOTDIR":
      return explain(messageOf(error), "Check the folder's permissions, or set HF_HOME to a writable folder.");
    default:
      return explain(messageOf(error), CHOOSE_ANOTHER);
  }
}
