import Type, { type Static } from "typebox";
import type { RunDesk } from "../../lib/jobs/served/run-desk.js";
import { rethrowForCaller } from "../../lib/jobs/served/run-errors.js";
import type { StoredRuns } from "../../lib/jobs/served/run-index.js";
import type { ShelfMethods } from "../../lib/jobs/shelves/shelf-methods.js";
import { ResearchError } from "../../lib/platform/errors.js";
import { Subprocess } from "../../lib/platform/processes/subprocess.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import {
  DiffQuery,
  DiffReply,
  EventsQuery,
  IdempotencyKey,
  RunBody,
  RunDetail,
  RunEvent,
  RunList,
  RunQuery,
} from "../../schemas/api/runs.js";
import { serveRuns } from "../../workflows/serve-runs.js";
import { distrusting } from "../callers/caller-sources.js";
import { eventStream } from "../http/event-stream.js";
import { paged } from "../http/paging.js";
import { type Route, route, type ServerPart } from "../http/route.js";
import { artifactReply } from "./artifact-reply.js";
import { exportRoute } from "./export-route.js";
import { followRun } from "./follow-run.js";
import { reportRoutes } from "./report-routes.js";
import { requestRoute } from "./request-route.js";
import { runEventOf } from "./run-events.js";
import { withCallersFailure } from "./run-failure.js";
import { startRun } from "./start-run.js";
import { tidyingRoutes } from "./tidying-routes.js";

function lastEventId(header: string | undefined): number | undefined {
  if (!header) return undefined;
  if (/^\d{1,15}$/.test(header)) return Number(header);
  throw new ResearchError("input-invalid", "Last-Event-ID is not the id of an event.", {
    hint: "Send the id of the last event that you got, or none to get them all.",
  });
}

const changingRoutes = (desk: RunDesk, runtime: Runtime): Route[] => [
  route(
    {
      name: "startRun",
      summary: "Start a run, or return or resume the one with this taskId",
      method: "post",
      path: "runs",
      headers: { "Idempotency-Key": IdempotencyKey },
      body: RunBody,
      status: 202,
      reply: RunDetail,
    },
    async ({ body, context }) => {
      const run = await startRun(desk, body as RunBody, context.req.header("idempotency-key"), runtime);
      return withCallersFailure(run, runtime.settings);
    },
  ),
  route(
    {
      name: "cancelRun",
      summary: "Stop a run, which can be resumed",
      method: "post",
      path: "runs/{id}/cancel",
      reply: RunDetail,
    },
    async ({ param }) => withCallersFailure(await desk.cancel(param("id")), runtime.settings),
  ),
  route(
    {
      name: "resumeRun",
      summary: "Go on with a paused, cancelled or failed run",
      method: "post",
      path: "runs/{id}/resume",
      status: 202,
      reply: RunDetail,
    },
    ({ param }) => desk.resume(param("id"), (job) => distrusting(job, runtime.settings)),
  ),
];

const readingRoutes = (desk: RunDesk, shelf: Subprocess<ShelfMethods>, { settings }: Runtime): Route[] => [
  route(
    {
      name: "listRuns",
      summary: "List runs, newest first",
      method: "get",
      path: "runs",
      query: RunQuery,
      reply: RunList,
    },
    async ({ query }) => {
      const { status, ...wanted } = query as Static<typeof RunQuery>;
      const all = (await desk.list()).filter((run) => !status || run.status === status);
      const [runs, paging] = paged(all, wanted);
      return { runs: runs.map((run) => withCallersFailure(run, settings)), ...paging };
    },
  ),
  route(
    {
      name: "getRun",
      summary: "Give a run's state and the names of its files",
      method: "get",
      path: "runs/{id}",
      reply: RunDetail,
    },
    async ({ param }) => withCallersFailure(await desk.get(param("id")), settings),
  ),
  route(
    {
      name: "followRun",
      summary: "Follow a run, from its first event or after Last-Event-ID",
      method: "get",
      path: "runs/{id}/events",
      query: EventsQuery,
      stream: "events",
      reply: RunEvent,
    },
    async ({ param, query, context }) => {
      const after =
        lastEventId(context.req.header("last-event-id")) ?? (query as Static<typeof EventsQuery>).after ?? 0;
      const { runId } = await desk.get(param("id"));
      return eventStream<RunEvent>(context, settings, (send, signal) =>
        followRun(desk, { id: runId, after, settings }, send, signal),
      );
    },
  ),
  route(
    {
      name: "getArtifact",
      summary: "Fetch one of a run's files. Write a slash in its name as %2F",
      method: "get",
      path: "runs/{id}/artifacts/{name}",
      stream: "file",
      reply: Type.String(),
    },
    async ({ param, context }) => {
      const [id, name] = [param("id"), param("name")];
      const bytes = await shelf.call("read", { id, name });
      if (bytes) return artifactReply(context, name, bytes);
      await desk.get(id);
      throw new ResearchError("not-found", "The run has no such file.", {
        hint: 'Its "artifacts" name those that it has.',
      });
    },
  ),
  route(
    {
      name: "compareRuns",
      summary: "Say what has changed since an earlier run",
      method: "get",
      path: "runs/{id}/diff",
      query: DiffQuery,
      reply: DiffReply,
    },
    async ({ param, query: { earlier } }) => {
      const later = param("id");
      for (const id of [later, earlier]) await desk.get(id);
      return shelf.call("diff", { earlier, later }).catch(rethrowForCaller);
    },
  ),
];

export async function openRunRoutes(runtime: Runtime): Promise<ServerPart> {
  const shelf = new Subprocess<ShelfMethods>("workflows/shelf-main.js", runtime);
  const stored: StoredRuns = {
    list: () => shelf.call("list", undefined),
    find: (id) => shelf.call("find", id),
    assertSame: (job) => shelf.call("assertSame", job),
    isUnfinished: (job) => shelf.call("isUnfinished", job),
    jobOf: (id) => shelf.call("jobOf", id),
    assertRemovable: (run) => shelf.call("assertRemovable", run),
    remove: (id) => shelf.call("remove", id),
  };
  const desk = await serveRuns(stored, (event) => runEventOf(event, runtime.settings), runtime);
  return {
    routes: [
      ...changingRoutes(desk, runtime),
      ...tidyingRoutes(desk, runtime),
      requestRoute(desk, runtime),
      ...readingRoutes(desk, shelf, runtime),
      ...reportRoutes(desk, shelf),
      exportRoute(desk, shelf),
    ],
    reads: async (source) =>
      [...desk.keeper.live.values()].some(({ record }) => [record.job.settings.sources].flat().includes(source)),
    close: () => desk.keeper.close().then(() => shelf.close()),
  };
}
