import iconv from "iconv-lite";
import { describe, expect, it } from "vitest";
import { attached, bodyOf, msg, multipart, part, storedRtf, voicesOf } from "./mail-files.js";
import { readFile } from "./read-file.js";

const SENT = { "0037001F": "Lease", "0C1A001F": "Ann Lee", "00390040": new Date("2024-05-02T23:30:00Z") };
const read = (properties) => readFile("a.msg", msg({ ...SENT, ...properties }));
const body = async (properties) => bodyOf((await read(properties)).documents[0]);

describe("an Outlook message", () => {
  it("has its people by name and address, never by Exchange's path", async () => {
    const { documents } = await read({
      "0C1F001F": "/O=FIRM/CN=ANN",
      "5D01001F": "ann@example.com",
      "1000001F": "It is 60 days.",
      recipients: [
        { "3001001F": "Bob Roe", "3003001F": "/O=FIRM/CN=BOB", "0C150003": 1 },
        { "3001001F": "Cy Doe", "3003001F": "cy@example.com", "0C150003": 2 },
      ],
    });
    expect(documents[0].text).toBe(
      "# Lease\n\nFrom: Ann Lee <ann@example.com>; To: Bob Roe; Cc: Cy Doe <cy@example.com>; Date: 2024-05-02\n\nIt is 60 days.\n",
    );
  });

  it("has the sender's own day, and the person for whom it was sent", async () => {
    const result = await read({ "007D001F": "Date: Fri, 3 May 2024 08:30:00 +0900\r\n", "0042001F": "Di Poe" });
    expect(voicesOf(result)).toEqual([["Di Poe", "2024-05-03", ""]]);
  });

  it.each([
    [{ "3FFD0003": 932 }, "shift_jis", "家賃は十万円です。"],
    [{ "3FDE0003": 50220 }, "shift_jis", "家賃は十万円です。"],
    [{ "3FDE0003": 20866 }, "windows-1251", "Аренда"],
    [{ "3FFD0003": 99 }, "windows-1252", "50 € für"],
    [{}, "windows-1252", "50 € für"],
  ])("is decoded by its code page %j", async (properties, charset, text) => {
    expect(await body({ ...properties, "1000001E": iconv.encode(text, charset) })).toBe(text);
  });

  it("is read from its HTML, bare or wrapped in RTF", async () => {
    const plain = { "1000001F": "3060 days für" };
    const html = Buffer.from("<p><s>30</s>60 days für</p>", "latin1");
    expect(await body({ ...plain, "10130102": html, "3FDE0003": 1252 })).toBe("60 days für");
    const rtf = String.raw`{\rtf1\ansi\ansicpg1252\fromhtml1 {\*\htmltag0 <s>}30{\*\htmltag0 </s>}60 days f\'fcr}`;
    expect(await body({ ...plain, "10090102": storedRtf(rtf) })).toBe("60 days für");
  });

  it("is read from rich text as it shows", async () => {
    const rtf = String.raw`{\rtf1\ansi\ansicpg1252{\fonttbl{\f0\fcharset0 Arial;}{\f1\fcharset2 Symbol;}{\f2\fcharset128 MS Gothic;}}
{\*\generator Riched20}\pard {\strike 30}60 days{\v  hidden}, 50 {\f1 m}g, 10{\super 6} or 10{\up8 7} \u8364?, {\f2\'89\'c6\'92\'c0}\par
\trowd\pard\intbl Port\cell Depth\cell\row\trowd\pard\intbl North\cell 2\cell\row\pard End\par}`;
    expect(await body({ "10090102": storedRtf(rtf) })).toBe(
      "60 days, 50 µg, 10^6 or 10^7 €, 家賃\n\nPort: North; Depth: 2\n\nEnd",
    );
  });

  it("falls back on its plain text, and says so", async () => {
    const result = await read({ "1000001F": "Plain.", "10090102": Buffer.alloc(20, 0xff) });
    expect([bodyOf(result.documents[0]), result.notices]).toEqual(["Plain.", [expect.stringContaining("plain text")]]);
  });

  it("gives its attachments and embedded messages, and tells of links", async () => {
    const result = await read({
      "1000001F": "FYI.",
      attachments: [
        { "3707001F": "notes.txt", "37010102": Buffer.from("One.") },
        { "3707001F": "image001.png", "3712001F": "logo", "37010102": Buffer.from("x") },
        {
          "3001001F": "Rent/May",
          "370E001F": "message/rfc822",
          message: { ...SENT, "0C1A001F": "Cy Doe", "1000001F": "Two." },
        },
        { "3707001F": "plan.docx", "37050003": 7 },
      ],
    });
    expect(result.documents.map(({ location }) => location)).toEqual([
      "a.msg",
      "a.msg/notes.txt",
      "a.msg/Rent_May.msg",
    ]);
    expect(voicesOf(result)[2]).toEqual(["Cy Doe", "2024-05-02", "Two."]);
    expect(result.notices).toEqual([expect.stringContaining("1 attachment that the file only links to")]);
  });

  it("is read if signed, and refused by name if encrypted", async () => {
    const entity = multipart("signed", [
      part({}, "Agreed."),
      attached("smime.p7s", "application/pkcs7-signature", "0"),
    ]);
    const smime = (kind, bytes) => ({ "001A001F": kind, attachments: [{ "37010102": bytes }] });
    expect(await body(smime("IPM.Note.SMIME.MultipartSigned", entity))).toBe("Agreed.");
    await expect(read(smime("IPM.Note.SMIME", Buffer.of(0x30, 0x80)))).rejects.toThrow("encrypted with S/MIME");
  });

  it("is refused if it is something else, cut short, or runs in a circle", async () => {
    const whole = msg(SENT);
    const circular = Buffer.from(whole);
    const table = (circular.readUInt32LE(0x4c) + 1) * 512;
    circular.fill(0, table, table + 512);
    for (const bytes of ["Some notes.", whole.subarray(0, 600), circular])
      await expect(readFile("a.msg", bytes)).rejects.toThrow(/damaged/);
  });
});
