import Type from "typebox";
import type { RunDesk } from "../../lib/jobs/served/run-desk.js";
import { rethrowForCaller } from "../../lib/jobs/served/run-errors.js";
import type { ShelfMethods } from "../../lib/jobs/shelves/shelf-methods.js";
import type { Subprocess } from "../../lib/platform/processes/subprocess.js";
import { Report, TableQuery } from "../../schemas/api/report.js";
import { type Route, route } from "../http/route.js";
import { artifactReply } from "./artifact-reply.js";

export const reportRoutes = (desk: RunDesk, shelf: Subprocess<ShelfMethods>): Route[] => [
  route(
    {
      name: "getReport",
      summary: "Give a finished run's report as blocks of text, with the quotes behind each citation",
      method: "get",
      path: "runs/{id}/report",
      reply: Report,
    },
    async ({ param }) => shelf.call("report", (await desk.get(param("id"))).runId).catch(rethrowForCaller),
  ),
  route(
    {
      name: "exportTable",
      summary: "Download one table of a report for a spreadsheet",
      method: "get",
      path: "runs/{id}/tables/{number}",
      query: TableQuery,
      stream: "file",
      reply: Type.String(),
    },
    async ({ param, query: { format }, context }) => {
      const [{ runId: id }, number] = [await desk.get(param("id")), Number(param("number"))];
      const bytes = await shelf.call("table", { id, number, format }).catch(rethrowForCaller);
      return artifactReply(context, `${id}-table-${number}.${format}`, bytes);
    },
  ),
];
