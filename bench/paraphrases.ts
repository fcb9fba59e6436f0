// Measures the check of a chat model's sentences: npx tsx bench/paraphrases.ts [--no-models] [--set tuning|held-out]...

import { parseArgs } from "node:util";
import { chooseModels } from "../lib/engines/judge/choose-models.js";
import { groundsFor } from "../lib/engines/written/check-meaning.js";
import { groupBy } from "../lib/platform/lists.js";
import { resolveSettings } from "../lib/platform/settings/resolve-settings.js";
import { detectLanguage } from "../lib/text/language.js";
import { HELD_OUT, TUNING } from "./paraphrase-cases.js";

const SETS = new Map([
  ["tuning", TUNING],
  ["held-out", HELD_OUT],
]);
const { values } = parseArgs({
  options: {
    "no-models": { type: "boolean", default: false },
    set: { type: "string", multiple: true, default: [...SETS.keys()] },
  },
});
const settings = resolveSettings([{ origin: "the benchmark", values: { no_models: values["no-models"] } }]);
const runtime = { settings, env: process.env, signal: new AbortController().signal, emit() {} };
const cases = values.set.flatMap((set) => {
  const own = SETS.get(set);
  if (!own) throw new Error(`There is no set ${set}.`);
  return own.map(([text, faithful, unfaithful]) => ({ set, text, faithful, unfaithful }));
});

const rows = [];
for (const [language, own] of groupBy(cases, ({ text }) => (detectLanguage(text) === "en" ? "en" : "ja"))) {
  const { models } = await chooseModels([language], runtime, { roles: ["entailer"] });
  for (const { set, text, ...sentences } of own) {
    const source = { text, title: null, url: null };
    const judge = { lookup: () => source, entailer: models?.entailer, question: "" };
    for (const [kind, some] of Object.entries(sentences))
      for (const sentence of some) {
        const passed = (await groundsFor(sentence, [{ sourceId: "", start: 0, end: text.length }], judge)).length > 0;
        if (passed !== (kind === "faithful") && models) console.log(`${passed ? "passed" : "failed"}: ${sentence}`);
        rows.push({ group: `${set}, ${language === "en" ? "English" : "Japanese and Chinese"}, ${kind}`, passed });
      }
  }
  await models?.close();
}
for (const [group, own] of groupBy(rows, ({ group }) => group))
  console.log(`${group}: ${own.filter(({ passed }) => passed).length} of ${own.length} passed`);
