import type { RunDesk } from "../../lib/jobs/served/run-desk.js";
import { ResearchError } from "../../lib/platform/errors.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { RunBody } from "../../schemas/api/runs.js";
import { callersRequest } from "../callers/callers-request.js";
import { route } from "../http/route.js";

export const requestRoute = (desk: RunDesk, { settings }: Runtime) =>
  route(
    {
      name: "getRunRequest",
      summary: "Give what a run was asked, as a request that can be edited and started",
      method: "get",
      path: "runs/{id}/request",
      reply: RunBody,
    },
    async ({ param }) => {
      const job = await desk.jobOf((await desk.get(param("id"))).runId);
      if (job) return callersRequest(job, settings);
      throw new ResearchError("not-found", "The run was begun in a way that the server cannot repeat.", {
        hint: "Run the command that began it again.",
      });
    },
  );
