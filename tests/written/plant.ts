import { readFileSync } from "node:fs";
import { chooseModels } from "../../lib/engines/judge/choose-models.js";
import { openChatRoles } from "../../lib/engines/llm/chat-roles.js";
import { localEngine } from "../../lib/engines/local/local-engine.js";
import { runEngine } from "../../lib/engines/run-engine.js";
import { sentenceCheck } from "../../lib/engines/written/check-sentence.js";
import { packagePath } from "../../lib/platform/package-files.js";
import { resolveSettings } from "../../lib/platform/settings/resolve-settings.js";
import { FailureDetector } from "../../lib/runs/failure-detector.js";
import { openAiServer } from "../support/openai-server.js";
import { claimsShown, writingStep } from "../support/simulated-writer.js";

/** Each has quotes, a sentence that says what they say, and one with a fault. All are model-written and model-labelled. */
export const readCases = (set: string) =>
  readFileSync(packagePath(`bench/sentences/${set}.jsonl`), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** A claim of one source for each quote. A source's id is its text. */
const claimsOf = (quotes) =>
  quotes.map(({ outlet, text }, at) => ({
    ...{ label: `C${at + 1}`, statement: text, status: "UNSUPPORTED", lean: "supports", conditions: ["one_source"] },
    tally: { for: 1, against: 0 },
    quotes: [
      {
        ...{ role: "for", text, outlet, date: "2025-03-05", origin: null, evidenceId: `ev-${at}`, sourceId: text },
        locator: { char_start: 0, char_end: [...text].length },
      },
    ],
  }));

/**
 * Has the chat stand-in write each sentence into a report of its own, and repeat it when asked to rewrite it. The
 * writer, its calls and the entailer are the real ones.
 */
export async function plant(cases, values = {}) {
  let text = "";
  const server = await openAiServer((request) => {
    const claims = claimsShown(request.messages[0].content).map(({ label }) => label);
    return { json: writingStep(request) === "again" ? { text } : { sentences: [{ claims, text }] } };
  });
  const settings = resolveSettings([{ origin: "the benchmark", values: { engine: "openai", model: "m1", ...values } }]);
  const runtime = { settings, env: { ...process.env, ...server.env }, signal: new AbortController().signal, emit() {} };
  const { models } = await chooseModels(["en"], runtime, { roles: ["entailer"] });
  const sources = new Map(
    cases.flatMap(({ quotes }) => quotes.map(({ text }) => [text, { text, title: null, url: null }])),
  );
  const lookup = (id) => sources.get(id);
  const engine = runEngine({
    local: localEngine(lookup, undefined),
    roles: await openChatRoles(runtime),
    journal: { effect: async (_step, _kind, _request, perform) => perform() },
    lookup,
    checkSentence: sentenceCheck(lookup, async () => models?.entailer),
    run: { asOf: "2025-06-30", constraints: [], reportLanguage: "en", sourceLanguage: "en" },
  });
  const results = [];
  for (const { question, quotes, fault, faithful, faulty } of cases)
    for (const [kind, sentence] of [
      ["faithful", faithful],
      [fault, faulty],
    ]) {
      text = sentence;
      const detector = new FailureDetector("4");
      const { writer } = engine.forStep({ step: "4", detector, share: { tokens: Infinity, cost: Infinity } }).engine;
      const { written } = await writer.brief({ question, claims: claimsOf(quotes), parts: [], length: "standard" });
      if (detector.failures.some(({ fallback }) => fallback)) throw new Error(detector.failures[0].message);
      const printed = [...written.summary, ...written.sections.flatMap(({ paragraphs }) => paragraphs.flat())];
      const isRight = kind === "faithful" ? written.replaced === 0 : printed.every((one) => one.text === null);
      results.push({ kind, sentence, quotes, isRight, cause: detector.failures[0]?.message.split('" ').at(-1) });
    }
  await Promise.all([models?.close(), server.close()]);
  return results;
}
