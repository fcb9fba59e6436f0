import Type from "typebox";
import type { RunDesk } from "../../lib/jobs/served/run-desk.js";
import { rethrowForCaller } from "../../lib/jobs/served/run-errors.js";
import type { ShelfMethods } from "../../lib/jobs/shelves/shelf-methods.js";
import type { Subprocess } from "../../lib/platform/processes/subprocess.js";
import { ExportQuery } from "../../schemas/api/runs.js";
import { type Route, route } from "../http/route.js";
import { artifactReply } from "./artifact-reply.js";

export const exportRoute = (desk: RunDesk, shelf: Subprocess<ShelfMethods>): Route =>
  route(
    {
      name: "exportRun",
      summary: "Download a finished run as Word, PDF, a zip, CSV or CSL-JSON",
      method: "get",
      path: "runs/{id}/export",
      query: ExportQuery,
      stream: "file",
      reply: Type.String(),
    },
    async ({ param, query: { format }, context }) => {
      const { runId: id } = await desk.get(param("id"));
      const { name, bytes, warnings } = await shelf.call("export", { id, format }).catch(rethrowForCaller);
      if (warnings.length > 0) context.header("Export-Warning", encodeURIComponent(warnings.join(" ")));
      return artifactReply(context, name, bytes);
    },
  );
