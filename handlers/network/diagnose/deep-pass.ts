import { examine } from "../../../lib/network/diagnosis/deep/examine.js";
import { type DiagnoseHandler, toolsFor } from "./context.js";

export const deepPass: DiagnoseHandler = async (context, { trouble, suspects, layers, unseen }) => {
  const { network, language, runtime, say } = context;
  if (network.devices.length === 0) return { unseen: [...unseen, { device: null, reason: say("no_inventory") }] };
  const listed = (name: string) => network.devices.some((device) => device.name === name);
  const live = await examine({
    layers,
    language,
    templates: runtime.settings.templates,
    trouble: { ...trouble, devices: trouble.devices.filter(listed) },
    suspects: suspects.filter(listed),
    network: { ...network, tools: toolsFor(context, "deep") },
  });
  const unlisted = trouble.devices
    .filter((device) => !listed(device))
    .map((device) => ({ device, reason: say("not_in_inventory", { device }) }));
  return { live, unseen: [...unseen, ...unlisted, ...live.unseen] };
};
