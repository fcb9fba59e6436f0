import type { Received, Scripted } from "./stand-in.js";

const lower = (words) => words.replace(/^(?:The|An?|We|In|Through|Our)\b/, (word) => word.toLowerCase());
const bare = (words) => words.replace(/[.。]$/, "").replace(/[.。] +/g, "; ");
const credited = ({ outlet, text }) => `${outlet} reports that ${lower(bare(text))}`;

function inEnglish({ note, quotes }) {
  const quote = (...roles) => quotes.find(({ role }) => roles.includes(role));
  const [pro, con, reversal] = [quote("for", "condition"), quote("against"), quote("reversal")];
  if (reversal) return `${credited(reversal)}.`;
  if (note.includes("both sides") && pro && con) return `${credited(pro)}, but ${credited(con)}.`;
  if (note.includes("against") && con) return `${credited(con)}.`;
  return note.includes("plainly") ? `${bare(pro.text)}.` : `${credited(pro ?? quotes[0])}.`;
}

/** It cannot translate, so it says only how the claim stands. */
const STANDINGS = {
  Japanese: {
    plainly: "この点は複数の情報源で一致しています。",
    against: "この主張はおそらく誤りです。",
    "both sides": "この点は情報源の間で見解が分かれています。",
    established: "この点は未確認です。",
    retracted: "この報告は後に撤回されました。",
    "": "この点は一部の情報源が報告しています。",
  },
  Chinese: {
    plainly: "多个来源在这一点上一致。",
    against: "这一说法可能是错误的。",
    "both sides": "各来源对此存在分歧。",
    established: "这一点尚未得到证实。",
    retracted: "这一报告后来被撤回。",
    "": "有来源报道了这一点。",
  },
};
const NAMES = {
  English: ["Main points", "Further points", "Go ahead", "Wait"],
  Japanese: ["主な点", "そのほかの点", "導入する", "見送る"],
  Chinese: ["要点", "其他方面", "采用", "暂缓"],
};

/** The claims of a prompt for a paragraph or a rewrite. */
export const claimsShown = (user: string) =>
  [...user.matchAll(/^<claim id="(C\d+)" note="([^"]*)">\n(.*)\n([\s\S]*?)<\/claim>/gm)].map(
    ([, label, note, statement, lines]) => ({
      label,
      note,
      statement,
      quotes: [...lines.matchAll(/^- (\w+) \((.*?)(?:, [\d-]{10})?\): (.*)/gm)].map(([, role, outlet, text]) => ({
        role,
        outlet,
        text,
      })),
    }),
  );

/** Which of the writer's prompts a request is, if any. */
export function writingStep({ system, messages: [{ content }] }: Pick<Received, "system" | "messages">) {
  if (content.startsWith("<rejected>")) return "again";
  if (!content.startsWith("<report>")) return undefined;
  return content.includes("<claim ") ? "section" : /outline|summary|options/.exec(system)?.[0];
}

/** Answers the writer's prompts from their text alone, as a careful and dull model would. Undefined for any other. */
export function simulatedWriter(request: Pick<Received, "system" | "messages">): Scripted | undefined {
  const step = writingStep(request);
  if (!step) return undefined;
  const user = request.messages[0].content;
  const language = /in (Japanese|Chinese)/.exec(request.system)?.[1] ?? "English";
  const worded = (claim) =>
    Object.entries(STANDINGS[language] ?? {}).find(([cue]) => claim.note.includes(cue))?.[1] ?? inEnglish(claim);
  const sentences = claimsShown(user).map((claim) => ({ claims: [claim.label], text: worded(claim) }));
  const findings = [...user.matchAll(/^(C\d+(?:, C\d+)*): (.*)/gm)].map(([, labels, text]) => ({
    claims: labels.split(", "),
    text,
  }));
  const [main, further, go, wait] = NAMES[language];
  const half = (title, side) => ({
    title,
    claims: findings.flatMap(({ claims }, at) => (at % 2 === side ? claims : [])),
  });
  const replies = {
    outline: { sections: [half(main, 0), half(further, 1)] },
    section: { sentences },
    again: { text: sentences[0]?.text ?? "" },
    summary: { sentences: findings.slice(0, 2) },
    options: {
      options: [
        { name: go, for: findings.slice(0, 1), against: findings.slice(1, 2) },
        { name: wait, for: findings.slice(2, 3), against: [] },
      ],
    },
  };
  return { json: replies[step] };
}
