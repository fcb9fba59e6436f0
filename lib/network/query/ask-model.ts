import Type from "typebox";
import { Closed } from "../../../schemas/common/fields.js";
import type { Change } from "../../../schemas/network/changes.js";
import { READ_INPUTS } from "../../../schemas/network/tools.js";
import { openChatRoles } from "../../engines/llm/chat-roles.js";
import { loadPrompt } from "../../models/chat/prompts.js";
import { isRecord, parseJson } from "../../platform/json.js";
import type { Runtime } from "../../platform/runtime/runtime.js";
import { splitRoles } from "../../platform/settings/role-choices.js";
import { EffectFailure, type Journal } from "../../runs/journal.js";
import type { Network } from "../open-network.js";
import { TABLES } from "../suzieq/table-rules.js";
import { READ_TOOL_NAMES } from "../tools/read-tools.js";
import type { Intent } from "./intent.js";

const MOST_DEVICES_SHOWN = 200;
const Reply = Closed({
  tool: Type.Enum([...READ_TOOL_NAMES, "cli_config", "netconf_edit", "none"]),
  parameters: Type.String({ description: "The tool's parameters: a JSON object, written as a string." }),
  confidence: Type.Number({ minimum: 0, maximum: 1 }),
  question: Type.String({ description: "What to ask the person if the request is unclear, or else empty." }),
});
type Reply = Type.Static<typeof Reply>;

/** Only the named fields are taken. Their types and grammar are checked where they are used. */
function intentOf({ tool, parameters }: Reply): Intent | undefined {
  const given = parseJson(parameters);
  if (tool === "none" || !isRecord(given)) return undefined;
  const { method = "GET", ...input } = given;
  const { device, lines, config, path, body } = given;
  const changing = (fields: object): Intent => ({ kind: "change", change: { tool, ...fields } as Change });
  if (tool === "cli_config") return changing({ device, lines });
  if (tool === "netconf_edit") return changing({ device, config });
  if (tool === "netbox_api_call" && method !== "GET") return changing({ method, path, body: body ?? undefined });
  return { kind: "read", tool, input };
}

/** One call. The model sees the request and the devices' names, and nothing that was read from a device. */
export async function askModel(text: string, { devices, has }: Network, journal: Journal, runtime: Runtime) {
  // The engines of a research run's roles do not hold here.
  const settings = { ...runtime.settings, roles: splitRoles(runtime.settings).machine };
  const chat = await openChatRoles({ ...runtime, settings });
  const prompt = (await loadPrompt("net-query", runtime.settings.templates))({
    text,
    has,
    devices: devices.slice(0, MOST_DEVICES_SHOWN),
    tools: Object.entries(READ_INPUTS).map(([name, schema]) => ({ name, schema: JSON.stringify(schema.properties) })),
    tables: [...TABLES].map(([name, { columns = [] }]) => ({ name, columns: columns.join(" ") })),
  });
  const request = { role: "plan", model: chat.plans.plan?.model ?? null, ...prompt };
  const outcome = await journal.effect("classify", "chat", request, () =>
    chat.call("plan", { prompt, schema: Reply, repair: true }),
  );
  if ("failure" in outcome)
    throw new EffectFailure(outcome.failure.code, outcome.failure.message, outcome.failure.hint);
  const reply = outcome.value as Reply;
  return { intent: intentOf(reply), confidence: reply.confidence, question: reply.question };
}
