export interface Comparison {
  /** The parts of the change that the target does not show. */
  missing: string[];
  /** Lines that went (-) and came (+). */
  difference: string[];
}

export function differenceOf(earlier: readonly string[], later: readonly string[]): string[] {
  const [was, is] = [new Set(earlier), new Set(later)];
  return [
    ...earlier.filter((line) => !is.has(line)).map((line) => `- ${line}`),
    ...later.filter((line) => !was.has(line)).map((line) => `+ ${line}`),
  ];
}
