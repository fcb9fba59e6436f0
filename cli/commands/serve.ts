import { once } from "node:events";
import { withLayer } from "../../lib/platform/settings/resolve-settings.js";
import { startServer } from "../../server/serve.js";
import type { FlagsOf } from "../definitions/definition.js";
import type { SERVE } from "../definitions/serve.js";
import { printResult } from "../output/print.js";
import { withCommandRuntime } from "../setup/with-runtime.js";

export function serve(flags: FlagsOf<typeof SERVE>, signal: AbortSignal): Promise<number> {
  return withCommandRuntime(flags, signal, async (runtime, progress) => {
    const settings = withLayer(runtime.settings, "the command line", {
      server: { host: flags.host, port: flags.port },
    });
    const { url, token, file, isPublic, close } = await startServer({ ...runtime, settings });
    if (isPublic)
      progress.line("Note: Other machines can reach this server over plain HTTP. Put a TLS proxy before it.");
    const page = file ? `${url}/#token=${token}` : `${url}/`;
    const lines = [
      `Page:  ${page}`,
      `API:   ${url}/api/v1/openapi.json`,
      `Token: ${file ? token : "that of RESEARCH_API_TOKEN"}`,
      ...(file ? [`       To change it, delete ${file} and start again.`] : []),
    ];
    printResult({ url, page, token: file ? token : null }, lines, flags);
    if (!signal.aborted) await once(signal, "abort");
    await close();
    return 0;
  });
}
