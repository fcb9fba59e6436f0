import { chooseModels } from "../../lib/engines/judge/choose-models.js";
import { type ChatRoles, openChatRoles } from "../../lib/engines/llm/chat-roles.js";
import { isClosed } from "../../lib/engines/llm/quick-run.js";
import type { LocalModels } from "../../lib/models/catalogue/ports.js";
import { sum } from "../../lib/platform/lists.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { namedLanguage } from "../../lib/platform/settings/resolve-settings.js";
import { WORDED_LANGUAGES } from "../../lib/results/reports/templates.js";
import type { Source } from "../../lib/retrieval/search/source.js";
import { readSources } from "../../lib/retrieval/sources/read-sources.js";
import type { RunHeader } from "../../lib/runs/run-header.js";
import { detectLanguage } from "../../lib/text/language.js";
import { ROLES } from "../../schemas/settings/engines.js";
import { anyRoleUsesChat, engineOf, enginesOf, nameOfEngines } from "../../schemas/settings/role-engines.js";
import type { Settings } from "../../schemas/settings.js";
import type { CheckedRequest } from "./request.js";

/** The ports of one run, opened. */
export interface Adapters extends Pick<RunHeader, "engine" | "corpora"> {
  source: Source;
  models: LocalModels | undefined;
  roles: ChatRoles | undefined;
  sourceLanguage: string;
  /** Of the report's fixed wording. */
  language: string;
  close(): Promise<void>;
}

export type OpenAdapters = (
  asked: CheckedRequest["asked"],
  runtime: Runtime,
  kept?: CheckedRequest["kept"],
) => Promise<Adapters>;

function recordOfRoles(settings: Settings, roles: ChatRoles | undefined) {
  const engines = enginesOf(settings);
  const chatModels = Object.entries(roles?.plans ?? {}).map(([role, plan]) => [role, plan?.model ?? null]);
  return {
    name: nameOfEngines(engines),
    ...(roles && { chat_models: Object.fromEntries(chatModels) }),
    ...(engines.length > 1 && { roles: Object.fromEntries(ROLES.map((role) => [role, engineOf(settings, role)])) }),
  };
}

export const openLocalAdapters: OpenAdapters = async ({ goal, focus, verify, table }, runtime, kept) => {
  const { settings, emit } = runtime;
  const timed = async <Result>(
    step: "read" | "models" | "index",
    work: Promise<Result>,
    summarise: (result: Result) => string,
  ) => {
    const started = performance.now();
    const result = await work;
    emit({ type: "prepared", step, summary: summarise(result), duration_ms: Math.round(performance.now() - started) });
    return result;
  };

  const roles = anyRoleUsesChat(settings) ? await openChatRoles(runtime) : undefined;
  const spoken = detectLanguage(`${goal} ${focus ?? ""}`);
  const reading = timed(
    "read",
    readSources(settings.sources, runtime, `${goal} ${focus ?? ""}`, kept),
    ({ corpora }) => {
      const count = sum(corpora.map(({ documents }) => documents));
      return `${count} document${count === 1 ? "" : "s"}`;
    },
  );
  const later = reading.then(({ language }) => language);
  const isReadByChat = !!(roles?.plans.extract && roles.plans.judge) && !verify && !table;
  const choosing = chooseModels([spoken], runtime, { later, waits: isReadByChat });
  // A fault of the sources is told first, and both of these then only repeat it.
  for (const pending of [later, choosing]) pending.catch(() => {});
  const sources = await reading;
  // A Japanese title can be all kanji, which alone reads as Chinese.
  const language =
    namedLanguage(settings) ?? (spoken === "zh" && sources.language === "ja" && !/[吗的是]/.test(goal) ? "ja" : spoken);
  if (!WORDED_LANGUAGES.includes(language) && !settings.templates) {
    const message = "The report's fixed wording ships in English, Japanese and Chinese, so it will be in English.";
    emit({ type: "notice", message });
  }

  let models: LocalModels | undefined;
  const close = async () => void (await Promise.all([sources.close(), models?.close()]));
  try {
    const chosen = await timed("models", choosing, ({ models }) => models?.family ?? "none");
    models = chosen.models;
    const asked = [
      ...(verify?.claims ?? []).map(({ statement }) => statement),
      ...(table ? [JSON.stringify(table)] : []),
    ];
    // A service has ranked its pages already, and a chat model reads far more of each search than the local reader.
    const webByKeywords = isReadByChat && settings.depth !== "deep" && isClosed({ goal, focus });
    const source = await timed("index", sources.open(models, { asked, webByKeywords }), () => "ready");
    const engine = { ...chosen.engine, ...recordOfRoles(settings, roles) };
    return {
      source,
      models,
      roles,
      engine,
      corpora: sources.corpora,
      language,
      sourceLanguage: sources.language,
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
};
