export const linesOf = (text: string) => text.split("\n").flatMap((line) => line.trim() || []);
