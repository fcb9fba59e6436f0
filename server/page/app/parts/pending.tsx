import type { Failure } from "../../../../schemas/api/common.js";
import { Problem } from "./problem.js";
import { say } from "./say.js";

/** Stands where a reply will be. */
export function Pending({ failure }: { failure: Failure | undefined }) {
  return failure ? <Problem failure={failure} /> : <p class="soft pending">{say("loading")}</p>;
}
