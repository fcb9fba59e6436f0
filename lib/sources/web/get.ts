import { EnvHttpProxyAgent, fetch } from "undici";
import { messageOf, systemCodeOf } from "../../errors.js";
import { endpointOf, type Service } from "../../http/service.js";
import { faultOfReply, ServiceFault } from "../../http/service-fault.js";
import { isRecord, parseJson } from "../../json.js";
import { VERSION } from "../../package-files.js";
import type { Runtime } from "../../runs/runtime.js";

const LARGEST_REPLY_BYTES = 16 * 2 ** 20;

type Parameters = Record<string, string | number | undefined>;

function connectionFault(error: unknown, service: Service): ServiceFault {
  const cause = (error instanceof Error && error.cause) || error;
  const code = systemCodeOf(cause) ?? "";
  const lasting = /CERT|SSL|TLS|ENOTFOUND|VERIFY/.test(code);
  return new ServiceFault(lasting ? "unreachable" : "transient", service, messageOf(cause) || code);
}

/** Single GET requests to one endpoint. A failure is a ServiceFault. No redirect is followed. */
export function endpointAt(service: Service, path: string, { settings: { search } }: Runtime) {
  const headers = { "user-agent": `research-orchestrator/${VERSION}${search.contact ? ` (${search.contact})` : ""}` };

  async function text(parameters: Parameters, signal: AbortSignal): Promise<string> {
    const url = endpointOf(service, path);
    for (const [name, value] of Object.entries(parameters))
      if (value !== undefined) url.searchParams.set(name, String(value));
    const dispatcher = new EnvHttpProxyAgent(service.proxies);
    try {
      const response = await fetch(url, { dispatcher, headers, signal, redirect: "manual" });
      const chunks: Uint8Array[] = [];
      let bytes = 0;
      for await (const chunk of response.body ?? []) {
        bytes += chunk.length;
        if (bytes > LARGEST_REPLY_BYTES) throw new ServiceFault("rejected", service, "its reply is over 16 MB");
        chunks.push(chunk);
      }
      const body = Buffer.concat(chunks).toString();
      if (response.ok) return body;
      const json = parseJson(body);
      const said = isRecord(json) && typeof json.message === "string" ? json.message : (json ?? body);
      throw faultOfReply(service, { status: response.status, headers: new Headers([...response.headers]), body: said });
    } catch (error) {
      throw error instanceof ServiceFault ? error : connectionFault(error, service);
    } finally {
      dispatcher.destroy().catch(() => {});
    }
  }

  /** An object that has one of the `expected` keys. Anything else must not pass for an empty result. */
  async function json(parameters: Parameters, signal: AbortSignal, ...expected: string[]) {
    const reply = parseJson(await text(parameters, signal));
    if (isRecord(reply) && expected.some((key) => key in reply)) return reply;
    throw new ServiceFault("transient", service, "its reply is no search result");
  }

  return { text, json };
}
