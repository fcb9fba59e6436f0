import { counted } from "../../../text/counted.js";
import { UnreadableFile } from "../../read-text.js";

const SENTENCES = {
  calendar: (count: number) => `Left out the times and places of ${counted(count, "calendar invitation")}.`,
  winmail: (count: number) =>
    `Left out ${counted(count, "winmail.dat file")}, in which Outlook packs a message's formatting and attachments; save the message from Outlook as .msg.`,
  linked: (count: number) =>
    `Left out ${counted(count, "attachment")} that the file only links to, or embeds as an object.`,
  body: (count: number) => `Left out the damaged body of ${counted(count, "message")}.`,
  formatting: (count: number) =>
    `Read ${counted(count, "message")} as plain text, in which struck words are kept, since the formatted body is damaged.`,
  form: (count: number) => `Left out the fields of ${counted(count, "contact or task form")}.`,
  protected: (count: number) =>
    `Left out the text of ${counted(count, "message")} encrypted by Microsoft's rights management.`,
  uuencoded: (count: number) => `Left out ${counted(count, "uuencoded attachment")}.`,
  deleted: (count: number) => `Left out ${counted(count, "message")} marked as deleted.`,
  quotation: (count: number) => `Left out ${counted(count, "quoted passage")} whose writer is not named.`,
  changed: (count: number) =>
    `Left out ${counted(count, "line")} that a quoted message has and its original lacks, since the writer is not known.`,
  mixed: (count: number) =>
    `Answers may be typed, with no mark, into ${counted(count, "quoted message")}, so both writers are given as the author.`,
};

/** A kind of thing that mail holds and that is not read as it stands. */
export type Loss = keyof typeof SENTENCES;

/** One sentence for each kind. */
export function lossNotices(losses: readonly Loss[]): string[] {
  const counts = new Map<Loss, number>();
  for (const loss of losses) counts.set(loss, (counts.get(loss) ?? 0) + 1);
  return [...counts].map(([loss, count]) => SENTENCES[loss](count));
}

export function encryptedError(path: string, scheme: string): UnreadableFile {
  return new UnreadableFile("source-unreadable", path, `it is encrypted with ${scheme}`, {
    hint: "Open it in a mail program that has the key, and save a decrypted copy or print it to PDF.",
  });
}
