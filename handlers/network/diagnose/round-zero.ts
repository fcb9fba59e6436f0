import type { Unseen } from "../../../lib/network/diagnosis/diagnosis.js";
import { leadsOf, SYSLOG_WORDS } from "../../../lib/network/diagnosis/leads.js";
import { EffectFailure } from "../../../lib/runs/journal.js";
import { type DiagnoseHandler, toolsFor } from "./context.js";

export const roundZero: DiagnoseHandler = async (context, { trouble, unseen }) => {
  const { network, say } = context;
  const tools = toolsFor(context, "round-0");
  const missed: Unseen[] = [];
  const orNothing = (key: string) => (error: unknown) => {
    if (!(error instanceof EffectFailure)) throw error;
    missed.push({ device: null, reason: say(key, { reason: error.message }) });
    return [];
  };
  // The named devices are searched apart, since a noisy one could crowd them out of the newest lines.
  const readLog = async () => [
    ...(trouble.devices.length > 0 ? await tools.syslog_search({ devices: trouble.devices, words: SYSLOG_WORDS }) : []),
    ...(await tools.syslog_search({ words: SYSLOG_WORDS })),
  ];
  const similar = await tools.kb_search({ query: trouble.text }).catch(orNothing("cases_unread"));
  const log = network.has.syslog ? await readLog().catch(orNothing("syslog_unread")) : [];
  const known = network.devices.map(({ name }) => name);
  return { similar, ...leadsOf(trouble, similar, log, known), unseen: [...unseen, ...missed] };
};
