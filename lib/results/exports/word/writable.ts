/** XML has no way to write these characters, and Word opens no file that has one. */
export const writable = (text: string) => text.toWellFormed().replace(/[\uFFFE\uFFFF]|(?![\n\t])\p{Cc}/gu, "\uFFFD");
