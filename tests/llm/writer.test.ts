import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ResearchOrchestrator } from "../../index.js";
import { loadPrompts } from "../../lib/engines/llm/chat-roles.js";
import { ModelFailure } from "../../lib/engines/llm/llm-context.js";
import { llmWriter } from "../../lib/engines/llm/writer.js";
import { checkedHeading, draftOf, faultsOf, meaningFaultsByWords } from "../../lib/engines/llm/writer-checks.js";
import { needsCredit } from "../../lib/engines/llm/writer-firmness.js";
import { localWriter } from "../../lib/engines/local/writer.js";
import { LONGEST_TEXT } from "../../lib/models/chat/guides.js";
import { promptTokens } from "../../lib/models/chat/tokens.js";
import { packagePath } from "../../lib/platform/package-files.js";
import { auditRun } from "../../lib/results/audit/audit-run.js";
import { FailureDetector } from "../../lib/runs/failure-detector.js";
import { escapeMarkdown } from "../../lib/text/markdown.js";
import { replayRun } from "../../workflows/research/replay-run.js";
import { reviewRun } from "../../workflows/review/review-run.js";
import { openAiServer } from "../support/openai-server.js";
import { openRun } from "../support/runs.js";
import { jsonLines, scratch } from "../support/scratch.js";
import { simulatedWriter, writingStep } from "../support/simulated-writer.js";

const quote = (text, role = "for") => ({
  role,
  text,
  outlet: "Harbour Post",
  date: "2024-03-05",
  origin: "Tarn University",
  evidenceId: text,
});
const claim = (label, statement, status, lean, more = {}) => ({
  ...{ label, statement, status, lean, headline: false, conditions: [], superseded: false, backsAnswer: false },
  tally: { for: 2, against: 0 },
  quotes: [quote(statement)],
  ...more,
});
const CLAIMS = [
  claim("C1", "Solvane lowers indoor temperatures by 4 degrees.", "VERIFIED", "supports"),
  claim("C2", "Solvane lasts 15 years.", "UNSUPPORTED", "supports", { tally: { for: 1, against: 0 } }),
  claim("C3", "Solvane cuts cooling costs by 70 percent.", "REFUTED", "refutes"),
  claim("C4", "Solvane raises heating bills.", "CONTESTED", "mixed"),
  claim("C5", "Solvane prevents mould.", "UNSUPPORTED", "none", { superseded: true }),
  claim("C6", "Solvane repels birds.", "UNSUPPORTED", "refutes"),
];
const question = "Is Solvane worth it?";

test.each([
  ["en", "Solvane lowers indoor temperatures by four degrees [C1].", ""],
  ["en", "It reportedly lasts 15 years. [C2]", "no_subject"],
  ["en", "Two sources, one of them the Harbour Post in March 2024, say that rooms get cooler [C1].", ""],
  ["en", "Tarn University reports that Solvane lasts 15 years, which hasn't been confirmed [C2].", ""],
  ["en", "Solvane lowers indoor temperatures [C1], but does not cut cooling costs by 70% [C3].", ""],
  ["en", "Sources disagree on whether Solvane raises heating bills [C4].", ""],
  ["en", "A finding that Solvane prevents mould was retracted [C5].", ""],
  ["en", "Solvane probably does not repel birds [C6].", "no credit"],
  ["en", "The Harbour Post puts the life of Solvane at 15 years [C2].", ""],
  ["en", "[C1]", "no_statement"],
  ["en", "Solvane lowers indoor temperatures [C9].", "unknown_claim"],
  ["en", "Solvane lowers indoor temperatures [9].", "unknown_claim"],
  ["en", "Solvane lowers indoor temperatures by 5 degrees [C1].", "figure"],
  ["en", "Solvane lowers indoor temperatures by two degrees [C1].", "figure"],
  ["en", "Solvane lowers indoor temperatures for 15 years [C1].", "figure"],
  ["en", "Solvane lowers indoor temperatures, see https://else.example/a [C1].", "figure"],
  ["en", "Solvane lowers indoor temperatures, says Velmont Institute [C1].", "name"],
  ["en", "Solvane lowers indoor temperatures “like magic” [C1].", "quotation"],
  ["en", "Solvane lasts 15 years [C2].", "no credit"],
  ["en", "One study proves that Solvane lasts 15 years [C2].", "too_firm"],
  ["en", "Solvane does not repel birds [C6].", "no credit"],
  ["en", "Solvane does not lower indoor temperatures [C1].", "wrong_side"],
  ["en", "Solvane raises indoor temperatures [C1].", "wrong_side"],
  ["en", "Solvane reportedly cuts cooling costs by 70 percent [C3].", "wrong_side"],
  ["en", "Solvane reportedly raises heating bills [C4].", "one_sided"],
  ["en", "Solvane may prevent mould [C5].", "no_reversal"],
  ["ja", "Solvaneは室温を4度下げます[C1]。", ""],
  ["ja", "2024年3月のHarbour Postによると、Solvaneは15年もつとされますが、確認されていません。［C2］", ""],
  ["ja", "Solvaneで冷房費が70%下がることはありません[C3]。", ""],
  ["ja", "Solvaneは15年もちます[C2]。", "no credit"],
  ["ja", "Solvaneは室温を下げません[C1]。", "wrong_side"],
  ["ja", "Solvaneは冷房費を70%下げます[C3]。", "wrong_side"],
  ["ja", "東都大学の測定でSolvaneは室温を下げました[C1]。", "name"],
  ["ja", "Velmontの測定でSolvaneは室温を下げました[C1]。", "name"],
  ["ja", "Solvane lowers indoor temperatures [C1].", "language"],
  ["zh", "据报道，Solvane可使用15年[C2]。", ""],
  ["zh", "Solvane可使用15年[C2]。", "no credit"],
  ["de", "Die Beschichtung senkt die Temperatur um 4 Grad [C1].", ""],
  ["de", "Die Beschichtung senkt die Temperatur um 9 Grad [C1].", "figure"],
])("in %s, %s has the fault: %s", (language, sentence, fault) => {
  const [draft, shown] = [draftOf(sentence, []), { question, claims: CLAIMS, language }];
  const [first] = [...faultsOf(draft, shown), ...meaningFaultsByWords(draft, shown)];
  const lacksCredit = (one) => needsCredit(draft.text, one.quotes, one, language);
  const unsettled = CLAIMS.filter(({ label, status }) => draft.labels.includes(label) && status === "UNSUPPORTED");
  const uncredited = unsettled.some((one) => !one.superseded && lacksCredit(one));
  expect(first?.kind ?? (uncredited ? "no credit" : "")).toBe(fault);
});

test.each([
  ["Cost and lifetime.", "Cost and lifetime"],
  ["How long Solvane is said to last", "How long Solvane is said to last"],
  ["Solvane is useless", undefined],
  ["Proven savings", undefined],
  ["Savings of 70 percent", undefined],
  ["What the ACME tests found", undefined],
])("the heading %s stands as %s", (heading, checked) => {
  expect(checkedHeading(heading, { question, claims: CLAIMS, language: "en" })).toBe(checked);
});

/** `replies` are by step. The judge, if there is one, takes a quote to bear out the sentences that hold its words. */
async function briefWith(
  replies,
  { claims = CLAIMS.slice(0, 3), roomTokens = 100_000, judged = false, ...request } = {},
) {
  const detector = new FailureDetector("4");
  const calls = [];
  const context = {
    detector,
    local: { writer: localWriter },
    run: { asOf: "2026-06-30", constraints: [], reportLanguage: "en-GB" },
    prompt: await loadPrompts(undefined),
    roomTokens: () => roomTokens,
    checkSentence: async ({ sentence, quotes }) =>
      judged ? quotes.flatMap(({ text }, at) => (sentence.includes(text.slice(0, -1)) ? at : [])) : null,
    async ask(_, { system, user }, schema) {
      const asked = { system, messages: [{ role: "user", content: user }] };
      const step = writingStep(asked);
      calls.push({ step, user, size: promptTokens(asked, schema) });
      const reply = replies[step]?.(user) ?? simulatedWriter(asked).json;
      if (reply instanceof Error) throw reply;
      return reply;
    },
    orLocal: (what, work, fallback) =>
      work().catch((error) => {
        if (!(error instanceof ModelFailure)) throw error;
        detector.recordFallback(error, what);
        return fallback();
      }),
  };
  const brief = await llmWriter(context).brief({ question, claims, parts: [], length: "standard", ...request });
  const { summary = [], sections = [] } = brief.written ?? {};
  const sentences = [...summary, ...sections.flatMap(({ paragraphs }) => paragraphs.flat())];
  const told = sentences.map(({ text, labels }) => text ?? labels.join());
  return { brief, sentences, told, failures: detector.failures, calls };
}

const paragraph =
  (...texts) =>
  () => ({ sentences: texts.map(([label, text]) => ({ claims: [label], text })) });
const repeating = (user) => ({ text: /<rejected>(.*)<\/rejected>/.exec(user)[1] });
const many = (count, more = {}) =>
  Array.from({ length: count }, (_, at) =>
    claim(`C${at + 1}`, `Solvane lowered temperatures in building ${at + 100}.`, "UNSUPPORTED", "supports", more),
  );

describe("the writer", () => {
  const section = paragraph(
    ["C1", "Solvane lowers indoor temperatures by 4 degrees."],
    ["C2", "Solvane is the best there is [C99]."],
    ["C3", "Solvane cuts cooling costs by 70 percent."],
  );

  test("field case 2: a faulty sentence is rewritten once, then replaced by its claim, and recorded", async () => {
    const again = (user) => (user.includes("best") ? { text: "Solvane lasts 15 years." } : repeating(user));
    const { brief, told, sentences, failures, calls } = await briefWith({ section, again });
    expect(calls.map(({ step }) => step)).toEqual(["section", "again", "again"]);
    expect(told).toEqual(["Solvane lowers indoor temperatures by 4 degrees.", "Solvane lasts 15 years.", "C3"]);
    expect(sentences.map(({ needs_credit }) => needs_credit)).toEqual([false, true, false]);
    expect(brief.written).toMatchObject({ checked: 3, rewritten: 1, replaced: 1, meaning_checked: false });
    expect(failures.map(({ action }) => action)).toEqual(["had it rewritten", "replaced it by C3"]);
    expect(failures[0]).toMatchObject({ kind: "unknown_citation", message: expect.stringContaining("cites C99") });
  });

  test("a lost rewrite keeps the sound sentences, and with no section the report is the local engine's", async () => {
    const lost = () => new ModelFailure("budget-spent", "No room.");
    expect((await briefWith({ section, again: lost })).told.slice(1)).toEqual(["C2", "C3"]);
    const { brief, failures } = await briefWith({ section: lost });
    expect(brief).toEqual(await localWriter.brief({ claims: CLAIMS.slice(0, 3) }));
    expect(failures.at(-1).fallback).toBe(true);
  });

  test("one side of a dispute, or a finding without its retraction, does not stand alone", async () => {
    const [pro, con, reversal] = ["Bills rose.", "Bills stayed level.", "The journal retracted the study."];
    const claims = [
      { ...CLAIMS[3], quotes: [quote(pro), quote(con, "against")] },
      { ...CLAIMS[4], quotes: [quote("Mould fell."), quote(reversal, "reversal")] },
    ];
    const toldOf = async (...texts) =>
      (await briefWith({ section: paragraph(...texts), again: repeating }, { claims, judged: true })).told;
    expect(await toldOf(["C4", pro], ["C5", "Mould fell."])).toEqual(["C4", "C5"]);
    expect(await toldOf(["C4", pro], ["C4", con], ["C5", reversal])).toEqual([pro, con, reversal]);
  });

  test("whatever the outline and the sections leave out, each claim is told once, and the summary comes last", async () => {
    const outline = () => ({
      sections: [
        { title: "Offices", claims: ["C1", "C2"] },
        { title: "Solvane is a miracle", claims: ["C3"] },
        { title: "Homes", claims: ["C2", "C4"] },
      ],
    });
    const first = (user) => ({
      sentences: simulatedWriter({ system: "", messages: [{ content: user }] }).json.sentences.slice(0, 1),
    });
    const claims = many(8);
    const { brief, sentences, calls } = await briefWith({ outline, section: first }, { claims, judged: true });
    expect(sentences.flatMap(({ labels }) => labels).sort()).toEqual(claims.map(({ label }) => label));
    expect(brief.written.sections.map(({ title }) => title)).toEqual(["Homes", null]);
    expect(calls.at(-1).step).toBe("summary");
  });

  test("a length sets how many findings are told, but never drops a dispute or a reversal", async () => {
    const claims = [...many(30), { ...CLAIMS[3], label: "C31" }, { ...CLAIMS[4], label: "C32" }];
    const counts = [];
    for (const length of ["brief", "standard", "long"]) {
      const labels = (await briefWith({}, { claims, length })).sentences.flatMap((one) => one.labels);
      expect(labels).toEqual(expect.arrayContaining(["C31", "C32"]));
      counts.push(new Set(labels).size);
    }
    expect(counts).toEqual([7, 18, 32]);
  });

  test("every prompt fits a window of 4,096 tokens, and a far smaller one falls back", async () => {
    const long = quote(
      "The survey of flat roofs in the harbour district ran through a summer and a winter. ".repeat(6),
    );
    const claims = many(40, { quotes: [long, long, long, long] });
    const roomTokens = 4096 - Math.floor(4096 * 0.35);
    const { calls, failures } = await briefWith({}, { claims, roomTokens, isDecision: true });
    expect(Math.max(...calls.map(({ size }) => size))).toBeLessThanOrEqual(roomTokens);
    expect(failures.filter(({ fallback }) => fallback)).toEqual([]);
    const cramped = await briefWith({}, { claims, roomTokens: 200 });
    expect([cramped.calls, cramped.brief.written, cramped.failures[0].fallback]).toEqual([[], undefined, true]);
  });
});

/** A run in which only the writer's calls get a valid reply. */
async function runWith(request, script = simulatedWriter, settings = {}) {
  const server = await openAiServer((received) => (simulatedWriter(received) ? script(received) : "no"));
  const sources = [packagePath("examples/roof-coating")];
  const all = {
    sources,
    out: scratch(),
    until: "2026-06-30",
    no_models: true,
    engine: "openai",
    model: "m1",
    depth: "quick",
    ...settings,
  };
  const result = await new ResearchOrchestrator({ settings: all, env: server.env }).run(request);
  expect((await auditRun(result.folder)).problems).toEqual([]);
  return openRun(result.folder);
}

test("a sentence that a server's grammar cut off is dropped, since it may have lost its limits", () => {
  const whole = "Solvane lowers indoor temperatures.";
  const cut = `${whole} Solvane cuts bills`.padEnd(LONGEST_TEXT, " and bills");
  expect([draftOf(cut, []).text, draftOf(`${cut}.`, []).text]).toEqual([whole, `${cut}.`]);
});

describe("a run", () => {
  const goal = { goal: "Solvane roof coating", focus: "Does it lower indoor temperatures?" };

  test("on what to do ends in options, leaves the model's markup as text, and says what was checked", async () => {
    const run = await runWith({ goal: "Should we use Solvane roof coating?" }, (received) => {
      const { json } = simulatedWriter(received);
      const marked = (one) => ({ ...one, text: one.text.replace(/\.$/, " <b>*so*</b>.") });
      return { json: writingStep(received) === "section" ? { sentences: json.sentences.map(marked) } : json };
    });
    const { report, pack } = run;
    const page = report.slice(0, report.indexOf("\n---"));
    expect(page).toMatch(/\\<b\\>\\\*so\\\*\\<\/b\\> \[C\d+\]\(#c\d+\)\./);
    expect(page.match(/^##+ .*/gm).slice(-2)).toEqual(["## Options", "### What would change the choice"]);
    expect(page).toMatch(/^\| \*\*Go ahead\*\* \| .+\[C\d+\]/m);
    expect(page).toContain("No model checked the meaning");
    expect(report).not.toMatch(/## (Key findings|Findings by theme|Reported by one source only)/);
    const { checked, rewritten, replaced } = pack.written;
    expect(report).toMatch(new RegExp(`checked: ${checked}\\. .*: ${rewritten}\\. .*: ${replaced}\\.`));
    expect(report).toContain("Cost: unknown");
    expect(await replayRun(run.folder)).toMatchObject({ problems: [] });

    const sentencesOf = ({ written }) => [
      ...written.summary,
      ...written.sections.flatMap(({ paragraphs }) => paragraphs.flat()),
    ];
    const [changed, ...others] = sentencesOf(pack).filter(({ text }) => text?.includes("*so*"));
    const entry = { evidence_id: changed.evidence_ids[0], stance: "refutes", name: "Reviewer", reason: "Misread" };
    const changes = join(scratch({ "changes.jsonl": jsonLines([entry]) }), "changes.jsonl");
    const reviewed = openRun((await reviewRun({ folder: run.folder, changes, out: scratch() })).folder);
    const words = escapeMarkdown(changed.text.slice(0, -1));
    expect([page.includes(words), reviewed.report.includes(words)]).toEqual([true, false]);
    expect(sentencesOf(reviewed.pack)).toContainEqual(others.find(({ labels }) => labels[0] !== changed.labels[0]));
    expect((await auditRun(reviewed.folder)).problems).toEqual([]);
  });

  test("gives a disputed or refuted claim that stands in for a sentence after the words that say so", async () => {
    const run = await runWith({ goal: "Should we use Solvane roof coating?" }, (received) =>
      writingStep(received) === "section"
        ? { json: { sentences: simulatedWriter(received).json.sentences.slice(0, 1) } }
        : writingStep(received) === "options"
          ? "no"
          : simulatedWriter(received),
    );
    const page = run.report.slice(0, run.report.indexOf("\n---"));
    expect(page).toMatch(
      /(Sources disagree on whether this is true|The evidence is against this): “Solvane [^”]+” \[C/,
    );
    expect(page).not.toMatch(/^[^-].* — Sources disagree/m);
    expect(page).toContain("You can decide now on the findings above, or first settle the points below.");
  });

  test("field case 12: with a Japanese goal and English sources, the report's own wording is Japanese", async () => {
    const english = (received) =>
      simulatedWriter({ ...received, system: received.system.replace("Japanese", "English") });
    const lapsing = (received) =>
      (received.messages[0].content.includes("<rejected") ? simulatedWriter : english)(received);
    const prices = [{ model: "m1", input: 1, output: 2 }];
    const { report, rows } = await runWith({ goal: "Solvane roof coating の効果について知りたいこと" }, lapsing, {
      prices,
    });
    const page = report.slice(0, report.indexOf("\n---"));
    expect(page).not.toContain("reports that");
    expect(page).toMatch(/## 結論\n\n.*この/);
    expect(report).toMatch(/“|「Solvane [a-z]+/);
    expect(report).toMatch(/費用：\$0\.0*[1-9]/);
    expect(rows("failures")).toContainEqual(
      expect.objectContaining({ action: "had it rewritten", message: expect.stringContaining("language") }),
    );
  });

  test("warns on the first page when most steps fell back, and credits the model with nothing", async () => {
    const { report } = await runWith(goal, () => "no");
    expect(report.split("## Answer")[0]).toContain("fell back to the local engine");
    expect(report).not.toMatch(/Proposed by a chat model|A chat model wrote/);
  });
});
