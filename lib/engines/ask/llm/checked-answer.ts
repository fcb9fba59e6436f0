import { ResearchError } from "../../../platform/errors.js";
import { splitSentences } from "../../../text/sentences.js";
import { oneLine } from "../../../text/terms.js";
import { addedName, addsNoFigure } from "../../written/additions.js";
import type { AnswerWriter } from "../answer-writer.js";
import type { Ending, FoundPassage } from "../engine.js";
import { writeAnswers } from "../local/write-answer.js";
import { conclusionOfAnswers, type PartAnswer } from "../question-reading.js";
import { saysSomething } from "../subtasks.js";
import { AnswerLines, type Written } from "./answer-lines.js";
import { marksIn, quotationsIn } from "./marks.js";
import { readStatement } from "./read-statement.js";
import { type JudgeParts, judgeStatement, type OwnWords } from "./statement-judge.js";
import { StatementWriter } from "./statement-writer.js";

const MAX_MISSING_LENGTH = 300;
const YES_OR_NO = /^\**(?:(yes|はい|是的)|no|いいえ|不是|不)\**(?:[.,:;!。、，！]\**\s*| [-–—] |(?= ?\[P)|$)/i;

interface Parts extends JudgeParts {
  /** Those that the model was shown. */
  passages: readonly FoundPassage[];
  /** What the local reader makes of the passages. */
  answers: readonly PartAnswer[];
}

/** Takes a model's answer as it streams, and passes on each statement, in order, once it has been checked. */
export class CheckedAnswer {
  private readonly lines = new AnswerLines((written) => this.enqueue(written));
  private readonly statements: StatementWriter;
  private readonly cited = new Set<FoundPassage>();
  /** Stand-ins for failed statements wait until one holds, since the local engine may yet have to start afresh. */
  private readonly waiting: { instead: OwnWords[]; place: Written }[] = [];
  private checks: Promise<void> = Promise.resolve();
  private withheld = 0;

  constructor(
    private readonly parts: Parts,
    private readonly writer: AnswerWriter,
  ) {
    this.statements = new StatementWriter(writer, parts);
  }

  add(text: string): void {
    this.lines.add(text);
  }

  /** Resolves once every whole statement so far has been shown or left out. */
  settled(): Promise<void> {
    return this.checks;
  }

  /** Throws, having written nothing, if the model neither declined nor said anything of use. */
  async end({ cutShort }: { cutShort: boolean }): Promise<Ending> {
    const { writer, lines } = this;
    if (!cutShort) lines.endLine();
    await this.checks;
    const saysOnlyWhatIsMissing =
      this.withheld === 0 && saysSomething(lines.held.missing) && marksIn(lines.held.conclusion).length === 0;
    if (this.cited.size === 0 && (lines.declined || saysOnlyWhatIsMissing)) {
      writer.decline();
      this.writeMissing();
      return { answered: false, withheld: this.withheld };
    }
    const proposed = cutShort ? "" : oneLine(lines.held.conclusion);
    const conclusion = proposed ? await this.judge(proposed, [...this.cited]) : undefined;
    if (conclusion && !conclusion.worded)
      this.waiting.push({ ...conclusion, place: { text: "", bullet: "", gap: "\n" } });
    if (this.cited.size === 0 && !this.waiting.some(({ instead }) => instead.some(({ isClose }) => isClose)))
      throw new ResearchError("chat-invalid-reply", "Nothing in the model's answer was backed by a passage.", {
        hint: "Try a larger model.",
      });
    this.writeWaiting();
    const { answers, question, reading, inForce } = this.parts;
    const closed = answers.every(({ conclusion: own }) => own.kind !== "open" && own.strength !== "none");
    const isWanted = !conclusion?.worded && (this.withheld > 0 || !!proposed);
    const local = isWanted && closed && inForce.isLocalCurrent ? writeAnswers(answers, reading, writer) : undefined;
    const text = conclusion?.worded?.() ?? local;
    this.writeMissing();
    if (text && this.withheld > 0) writer.write(writer.say("some_withheld"));
    const pointer = cutShort ? "cut_short" : this.withheld > 0 ? "partly_withheld" : "see_above";
    writer.conclude(text ?? writer.say(pointer), { standsAlone: !!text });
    return {
      answered: true,
      withheld: this.withheld,
      ...(local && { conclusion: conclusionOfAnswers(question, answers) }),
    };
  }

  private enqueue(written: Written): void {
    this.checks = this.checks.then(async () => {
      const { worded, instead = [] } = (await this.judge(written.text)) ?? {};
      if (!worded) this.waiting.push({ instead, place: written });
      if (this.cited.size > 0) this.writeWaiting();
      if (worded) this.statements.write(worded(), written);
    });
    // A failure is thrown to whoever next waits for the checks.
    this.checks.catch(() => {});
  }

  /** `worded` gives the text of a statement that holds, and cites its grounds. Undefined for a bare yes or no. */
  private async judge(text: string, implied: readonly FoundPassage[] = []) {
    // No passage says "yes", so that word stays only where the local reader's answer is the same.
    const [opening = "", yes] = YES_OR_NO.exec(text) ?? [];
    const [only, other] = this.parts.answers;
    const agrees = !other && only?.conclusion.verdict === (yes ? "yes" : "no");
    const rest = text.slice(opening.length);
    const isBare = !saysSomething(marksIn(rest).reduceRight((left, { start }) => left.slice(0, start), rest));
    if (opening && isBare && agrees) return undefined;
    const own = opening && !agrees ? rest.charAt(0).toUpperCase() + rest.slice(1) : rest;
    const statement = readStatement(own, { passages: this.parts.passages, implied }, this.writer.say);
    const ruling = statement && (await judgeStatement(statement, this.parts));
    const isDenied = !!opening && !agrees && /^(?:yes|no)$/.test(only?.conclusion.verdict ?? "");
    if (!statement || !ruling?.holds || isDenied) this.withheld++;
    if (!statement || !ruling?.holds) return { instead: ruling?.holds === false ? ruling.instead : [] };
    for (const passage of statement.cited) this.cited.add(passage);
    return {
      instead: [],
      worded: () => (agrees ? opening : "") + this.statements.withCitations(statement, ruling.quotes),
    };
  }

  private writeWaiting(): void {
    for (const { instead, place } of this.waiting.splice(0)) this.statements.writeInstead(instead, place);
  }

  /** No passage can back a statement of absence, so it is one sentence, with no citation, quote, figure or name of its own. */
  private writeMissing(): void {
    const { question } = this.parts;
    const text = oneLine(this.lines.held.missing);
    const quotesQuestion = quotationsIn(text).every(({ start, end }) =>
      question.includes(text.slice(start + 1, end - 1)),
    );
    const addsNothing = addsNoFigure(text, question) && !addedName(text, question, { everyCapital: true });
    const plain = marksIn(text).length === 0 && quotesQuestion && addsNothing && splitSentences(text).length === 1;
    const empty = /^(?:none|nothing|n\/a|なし|无)(?:\W?$|[;,:；、，])/i.test(text);
    if (plain && !empty && text.length <= MAX_MISSING_LENGTH) this.writer.write(this.writer.say("missing", { text }));
  }
}
