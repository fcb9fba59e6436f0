import { onTestFinished } from "vitest";
import { AnswerWriter } from "../../lib/ask/answer-writer.js";
import { withRuntime } from "../../lib/runs/runtime.js";
import { resolveSettings } from "../../lib/settings/resolve-settings.js";
import { loadWording } from "../../lib/templates/wording.js";
import { ask } from "../../workflows/ask/ask.js";
import { openPorts } from "../../workflows/ask/open-ports.js";
import { scratch } from "../support/scratch.js";

export const FILES = {
  "bridge.md":
    "# Tarn Bridge\n\nTarn Bridge opened in 1932. Tarn Bridge carries 4,000 lorries a day. It was painted green after the flood.\n",
  "ferry.md": "# The ferry\n\nThe harbour ferry sails every hour. A ferry ticket costs 3 crowns.\n",
  "mill.md": "# The mill\n\nThe old mill grinds barley. Its wheel was replaced last spring.\n",
};

export function passage(id, text, fields = {}) {
  const document = { text, location: `${id}.pdf`, sha256: id, id: null, title: null, url: null, publishedAt: null };
  return { id, start: 0, end: text.length, document: { ...document, ...fields } };
}

export async function newWriter(language = "en") {
  const events = [];
  return {
    events,
    writer: new AnswerWriter(await loadWording("ask", language, undefined), (event) => events.push(event)),
  };
}

/** Opens the ports on some files, with no local models unless the settings say otherwise. */
export async function open({ files = FILES, env = {}, ...values } = {}) {
  const base = { sources: [scratch(files)], home: scratch(), no_models: true, chat: { retries: 0 } };
  const settings = resolveSettings([{ origin: "the test", values: { ...base, ...values } }]);
  const given = { settings, env: { ...process.env, ...env } };
  const ports = await openPorts({ ...given, signal: new AbortController().signal, emit() {} });
  onTestFinished(ports.close);
  const events = [];
  const put = (question, { threadId = undefined, signal = undefined, onEvent = (_) => {} } = {}) =>
    withRuntime({ ...given, signal, onEvent: (event) => [events.push(event), onEvent(event)] }, (runtime) =>
      ask({ question, threadId }, ports, runtime),
    );
  return { ask: put, events, settings, ports };
}
