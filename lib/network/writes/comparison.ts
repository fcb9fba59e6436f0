export interface Comparison {
  /** The parts of the change that the target does not show. */
  missing: string[];
  /** Lines that went (-) and came (+). */
  difference: string[];
}

export const differenceOf = (earlier: readonly string[], later: readonly string[]): string[] => [
  ...earlier.filter((line) => !later.includes(line)).map((line) => `- ${line}`),
  ...later.filter((line) => !earlier.includes(line)).map((line) => `+ ${line}`),
];
