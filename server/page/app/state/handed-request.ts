import type { RunBody } from "../../../../schemas/api/runs.js";
import { Store } from "./store.js";

/** Research that another view leaves for the first screen, where its plan and cost are seen before it starts. */
export const handedRequest = new Store<RunBody | undefined>(undefined);
