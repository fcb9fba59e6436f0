import { resolve, sep } from "node:path";
import type { ErrorCode, ResearchError } from "../../lib/platform/errors.js";
import { homeFolder } from "../../lib/platform/settings/resolve-settings.js";
import type { Failure } from "../../schemas/api/common.js";
import type { Settings } from "../../schemas/settings.js";

const STATUSES: Partial<Record<ErrorCode, number>> = {
  unauthorized: 401,
  forbidden: 403,
  "not-found": 404,
  "run-missing": 404,
  "library-missing": 404,
  "document-missing": 404,
  "method-not-allowed": 405,
  "run-differs": 409,
  "run-locked": 409,
  "run-needed": 409,
  "run-unrecognised": 409,
  "run-unfinished": 409,
  "run-damaged": 409,
  "library-exists": 409,
  "library-in-use": 409,
  "library-configured": 409,
  "embedder-differs": 409,
  "input-too-large": 413,
  "media-unsupported": 415,
  "source-unsupported": 415,
  "too-many-requests": 429,
  "folder-unwritable": 500,
  "library-busy": 503,
  "disk-full": 507,
};

const STATUS_OF_EXIT_CODE: Record<number, number> = { 2: 400, 4: 503, 130: 503 };

export const statusOf = ({ code, exitCode }: ResearchError) => STATUSES[code] ?? STATUS_OF_EXIT_CODE[exitCode] ?? 500;

/** A caller is not told where the server keeps its files. */
export function withoutFolders(text: string, settings: Settings): string {
  const folders = [settings.out, homeFolder(settings)].map((folder) => resolve(folder) + sep);
  return folders.reduce((rest, folder) => rest.replaceAll(folder, ""), text);
}

/** What a caller is told of an error: its cause and remedy. */
export const failureOf = ({ code, message, hint }: Failure, settings: Settings): Failure => ({
  code,
  message: withoutFolders(message, settings),
  hint: withoutFolders(hint, settings),
});

export const noticeOf = (message: string, settings: Settings) => ({
  type: "notice" as const,
  message: withoutFolders(message, settings),
});
