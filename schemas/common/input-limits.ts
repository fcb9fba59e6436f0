/** What a run may be asked. The web page checks these too, so this loads no schema library. */
export const INPUT_LIMITS = {
  /** Of a goal, a focus, a claim, a column's question or a row's name. */
  lineCharacters: 1000,
  /** Of a question for `ask`, or of a line of a plan. */
  questionCharacters: 2000,
  documentCharacters: 500_000,
  claims: 2000,
  columns: 50,
  cells: 20_000,
  subQuestions: 24,
  searches: 200,
};
