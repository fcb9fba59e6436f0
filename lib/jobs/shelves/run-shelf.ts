import type { ApiRun } from "../../../schemas/api/runs.js";
import type { StoredRun } from "../../results/audit/read-run.js";
import type { StoredRuns } from "../served/run-index.js";

/** Where runs are kept, whoever made them. All but `list` and `find` are for an id that `find` knows. */
export interface RunShelf extends Pick<StoredRuns, "list" | "assertSame" | "jobOf" | "assertRemovable" | "remove"> {
  find(id: string): Promise<ApiRun | undefined>;
  artifacts(id: string): Promise<string[]>;
  /** `name` is one of `artifacts`. */
  read(id: string, name: string): Promise<Uint8Array>;
  open(id: string): Promise<StoredRun>;
  /** Lends the run as a folder, to be read only. */
  inFolder<Result>(id: string, work: (folder: string) => Promise<Result>): Promise<Result>;
}
