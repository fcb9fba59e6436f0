const MARK = / ?\[(C\d+)\]/g;

/**
 * A run's plain answer, cut at its citations. `borrowed` are the quotes and statements that it may hold, in which a
 * mark is a document's own and stays text.
 */
export function answerParts(answer: string, borrowed: readonly string[]): { text: string; claim?: string }[] {
  let masked = answer;
  for (const text of borrowed.filter((each) => each.search(MARK) >= 0)) {
    const printed = text.replace(/\s+/g, " ").trim();
    masked = masked.replaceAll(printed, "_".repeat(printed.length));
  }
  let at = 0;
  const parts = [...masked.matchAll(MARK)].flatMap(({ 0: mark, 1: claim = "", index }) => {
    const before = answer.slice(at, index);
    at = index + mark.length;
    return [{ text: before }, { text: claim, claim }];
  });
  return [...parts, { text: answer.slice(at) }];
}
