import { removeThreadsOfRun } from "../../lib/engines/ask/thread-grounds.js";
import type { RunDesk } from "../../lib/jobs/served/run-desk.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { homeFolder } from "../../lib/platform/settings/resolve-settings.js";
import { DeletedRun, RenameRunBody, RunDetail } from "../../schemas/api/runs.js";
import { type Route, route } from "../http/route.js";
import { withCallersFailure } from "./run-failure.js";

const oneLine = (name: string | null) =>
  name
    ?.toWellFormed()
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim() || null;

export const tidyingRoutes = (desk: RunDesk, { settings }: Runtime): Route[] => [
  route(
    {
      name: "renameRun",
      summary: "Give a run a name to be shown by. Its id and files stay as they are",
      method: "patch",
      path: "runs/{id}",
      body: RenameRunBody,
      reply: RunDetail,
    },
    async ({ param, body }) => withCallersFailure(await desk.rename(param("id"), oneLine(body.name)), settings),
  ),
  route(
    {
      name: "deleteRun",
      summary: "Delete a run for good, after cancelling it if it is under way",
      method: "delete",
      path: "runs/{id}",
      reply: DeletedRun,
    },
    async ({ param }) => {
      await desk.remove(param("id"));
      await removeThreadsOfRun(homeFolder(settings), param("id"));
      return { runId: param("id"), deleted: true as const };
    },
  ),
];
