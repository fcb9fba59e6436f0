/** Every error code, with the exit code that it gives on the command line. */
const EXIT_CODES = {
  usage: 2,
  "settings-invalid": 2,
  "template-invalid": 2,
  "platform-unsupported": 2,
  "source-missing": 2,
  "source-unsupported": 2,
  "source-unreadable": 2,
  "source-own-output": 2,
  "input-invalid": 2,
  "input-too-large": 2,
  "claims-missing": 2,
  "cost-spent": 2,
  "run-missing": 2,
  "run-differs": 2,
  "run-locked": 2,
  "run-needed": 2,
  "run-unrecognised": 2,
  "run-unfinished": 2,
  "run-damaged": 3,
  "key-invalid": 2,
  "format-newer": 2,
  "folder-unwritable": 2,
  "library-missing": 2,
  "library-exists": 2,
  "library-in-use": 2,
  "library-configured": 2,
  "document-missing": 2,
  "embedder-differs": 2,
  unauthorized: 2,
  forbidden: 2,
  "not-found": 2,
  "method-not-allowed": 2,
  "media-unsupported": 2,
  "too-many-requests": 4,
  "process-ended": 1,
  "upload-rejected": 2,
  "scan-failed": 1,
  "device-missing": 2,
  "command-refused": 2,
  "host-key-refused": 1,
  "device-unreachable": 1,
  "device-error": 1,
  "approval-needed": 4,
  "change-altered": 2,
  "netbox-conflict": 1,
  "disk-full": 1,
  "database-lacking": 2,
  "library-damaged": 1,
  "library-busy": 1,
  "fetch-refused": 2,
  "fetch-failed": 1,
  "chat-timeout": 1,
  "chat-invalid-reply": 1,
  "chat-refused": 1,
  "chat-overflow": 1,
  "chat-rejected": 1,
  "lease-lost": 1,
  "journal-damaged": 1,
  "job-abandoned": 1,
  "model-failed": 1,
  "artifact-invalid": 1,
  "self-check-failed": 1,
  internal: 1,
  "model-unavailable": 4,
  "source-unavailable": 4,
  "service-down": 4,
  "database-down": 4,
  "database-refused": 4,
  "chat-credentials": 4,
  "search-credentials": 4,
  interrupted: 130,
} as const;

export type ErrorCode = keyof typeof EXIT_CODES;

/** A failure that a user can act on: `message` gives the cause and `hint` the remedy. */
export class ResearchError extends Error {
  override readonly name = "ResearchError";
  readonly code: ErrorCode;
  readonly hint: string;

  constructor(code: ErrorCode, message: string, { hint, cause }: { hint: string; cause?: unknown }) {
    super(message, { cause });
    this.code = code;
    this.hint = hint;
  }

  /** Anything else that was thrown is a fault of the program. */
  static from(error: unknown): ResearchError {
    if (error instanceof ResearchError) return error;
    return new ResearchError("internal", messageOf(error), {
      hint: "This is a fault in the program. Please report it with the command that you ran.",
      cause: error,
    });
  }

  get exitCode(): number {
    return EXIT_CODES[this.code];
  }
}

/** `size` says how much there is, as in "There are 60 questions". */
export const overLimit = (size: string, limit: number | string, hint: string) =>
  new ResearchError("input-too-large", `${size}, and the limit is ${limit}.`, { hint });

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a Node system error, such as ENOENT. */
export function systemCodeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

/** What `work` gives, or undefined if it throws. */
export function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
