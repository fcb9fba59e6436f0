import { messageOf } from "../../lib/platform/errors.js";
import { type Service, serviceOf } from "../../lib/platform/http/service.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { type EngineName, ROLES, usesChat } from "../../schemas/settings/engines.js";
import { engineOf, enginesOf } from "../../schemas/settings/role-engines.js";
import { SERVICE_NAMES, SERVICES, type ServiceName, serviceVariables } from "../../schemas/settings/services.js";
import { type Finding, finding, fine, lacking } from "./finding.js";
import { probe } from "./probe.js";

interface Use {
  name: string;
  needed: boolean;
  online: boolean;
}

async function reach(service: Service, { name, needed, online }: Use, runtime: Runtime): Promise<string | Finding> {
  const { origin } = service.baseUrl;
  if (!online) return `${origin}, not contacted`;
  const fix = `Check ${service.urlVariable}, the proxy variables, and that the server is up.`;
  return probe(service, runtime).then(
    (reply) => `${origin} answers (${reply})`,
    (error: unknown) => lacking(name, needed, `${origin} does not answer: ${messageOf(error)}`, fix),
  );
}

function checkEngine(engine: EngineName, runtime: Runtime, online: boolean): Promise<Finding> {
  const roles = ROLES.filter((role) => engineOf(runtime.settings, role) === engine);
  const name = `engine ${engine}${roles.length < ROLES.length ? ` (${roles.join(", ")})` : ""}`;
  const use = { name, needed: true, online };
  return finding(use.name, use, async () => {
    if (!usesChat(engine)) return "needs no key and no service";
    const { onEngine, openChatAdapter } = await import("../../lib/models/chat/open-chat-model.js");
    const { service } = await openChatAdapter(onEngine(runtime, engine), []);
    return reach(service, use, runtime);
  });
}

function checkSearch(name: ServiceName, runtime: Runtime, online: boolean): Promise<Finding> {
  const { settings, env } = runtime;
  const { urlVariable, keyVariable } = serviceVariables(name);
  const { title, defaultUrl, key, selfHosted } = SERVICES[name];
  const url = settings[`${name}_url`];
  const needed = settings.sources.some((source) => source.toLowerCase() === name);
  const hasKey = !!env[keyVariable]?.trim();
  // A service that the user has neither named nor set up is not contacted.
  const use = { name: `search ${name}`, needed, online: online && (needed || hasKey || !!url) };
  return finding(use.name, use, () => {
    if (key === "needed" && !hasKey)
      return lacking(
        use.name,
        needed,
        `${keyVariable} is not set`,
        `Set ${keyVariable} in the environment or in .env.`,
      );
    if (selfHosted && !url)
      return lacking(use.name, needed, `${name}_url is not set`, `Set ${urlVariable} to your ${title}'s address.`);
    const variables = { urlVariable, keyVariable, defaultUrl };
    return reach(
      serviceOf(variables, { env: { ...env, [urlVariable]: url }, offline: settings.offline }),
      use,
      runtime,
    );
  });
}

function checkContact({ settings: { search } }: Runtime): Finding {
  if (search.contact) return fine("search.contact", "is set, so Wikipedia allows 200 requests a minute");
  const detail = "is not set, so Wikipedia allows 10 requests a minute, and most of a run's searches skip it";
  return lacking(
    "search.contact",
    false,
    detail,
    "Set search.contact (RESEARCH_SEARCH_CONTACT) to your e-mail address or URL.",
  );
}

export function checkServices(runtime: Runtime, online: boolean): Promise<Finding[]> {
  return Promise.all([
    ...enginesOf(runtime.settings).map((engine) => checkEngine(engine, runtime, online)),
    ...SERVICE_NAMES.map((name) => checkSearch(name, runtime, online)),
    checkContact(runtime),
  ]);
}
