import { unique } from "../../platform/lists.js";
import { termsOf } from "../../text/terms.js";
import { listLanguage } from "../../text/wording/cues.js";
import CREDITS from "./data/credits.json" with { type: "json" };
import { withoutCue } from "./wording.js";

interface Credited {
  outlet: string;
  origin: string | null;
}

const JOINT = /; (?:however, )?|,? (?:but|while|whereas|although|though|yet) |, and |；|、一方、?|が、|，(?:而|但是?)/;

const creditsIn = (place: keyof typeof CREDITS, text: string) => [
  ...text.matchAll(new RegExp(CREDITS[place][listLanguage(text)], "giu")),
];

/** An outlet as a text names it. One that is known by its host, as thehill.com, is "The Hill" in prose. */
export function outletAsNamed(text: string, outlet: string): string {
  const [, label] = /^([a-z\d-]{3,})(?:\.[a-z]+)+$/.exec(outlet) ?? [];
  if (!label || text.includes(outlet)) return outlet;
  const spelled = text.match(new RegExp(`\\b${[...label.replaceAll("-", "")].join("[ -]?")}\\b`, "gi"));
  return spelled?.find((name) => /\p{Lu}/u.test(name)) ?? outlet;
}

/** The quotes whose source some words name: none for "one source" and the like, and undefined if they say anything else. */
function namedBy<Quote extends Credited>(who: string, quotes: readonly Quote[]): Quote[] | undefined {
  const namesOf = ({ outlet, origin }: Credited) => [outletAsNamed(who, outlet), origin ?? []].flat();
  const terms = termsOf(withoutCue("any_source", who));
  const named = quotes.filter((quote) =>
    namesOf(quote).some((name) => {
      const own = termsOf(withoutCue("any_source", name));
      return (
        own.length > 0 &&
        (own.every((term) => terms.includes(term)) || (terms.length > 0 && terms.every((term) => own.includes(term))))
      );
    }),
  );
  const known = named.flatMap(namesOf).flatMap((name) => termsOf(name));
  return terms.every((term) => known.includes(term)) ? named : undefined;
}

/** A clause without the words that credit a source. A speaker within a quote is part of what it says, and stays. */
function uncredited<Quote extends Credited>(clause: string, quotes: readonly Quote[]) {
  const plain = withoutCue("link", clause.trim()).trim();
  for (const cue of ["before", "after"] as const)
    for (const { 0: whole, index, groups = {} } of creditsIn(cue, plain)) {
      const credited = namedBy(Object.values(groups).join(" "), quotes);
      if (credited) return { words: (plain.slice(0, index) + plain.slice(index + whole.length)).trim(), credited };
    }
  return { words: plain, credited: [] as Quote[], isBare: true };
}

const asSentence = (words: string) =>
  withoutCue("in_dispute", words)
    .trim()
    .replace(/^\p{Ll}(?!\p{Lu})/u, (letter) => letter.toUpperCase())
    .replace(/(?<=[\p{sc=Latin}\d%)])$/u, ".");

/** What a sentence says, apart from who says it. It is cut in two only where a later clause has a source of its own. */
export function creditedParts<Quote extends Credited>(sentence: string, quotes: readonly Quote[]) {
  const joints = [...sentence.matchAll(new RegExp(JOINT, "g"))];
  const cuts = joints.filter(({ 0: joint, index }, at) => {
    const next = sentence.slice(index + joint.length, joints[at + 1]?.index);
    return creditsIn("before", next).length > 0 && !uncredited(next, quotes).isBare;
  });
  const starts = [0, ...cuts.map(({ 0: joint, index }) => index + joint.length)];
  return starts.map((start, at) => {
    const { words, credited } = uncredited(sentence.slice(start, cuts[at]?.index), quotes);
    return { words: asSentence(words), credited: unique(credited) };
  });
}
