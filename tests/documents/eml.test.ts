import iconv from "iconv-lite";
import { describe, expect, it } from "vitest";
import { attached, bodyOf, eml, htmlMail, mbox, multipart, part, voicesOf } from "./mail-files.js";
import { readFile } from "./read-file.js";
import { zip } from "./zip-file.js";

const read = (content) => readFile("a.eml", content);
const body = async (content) => bodyOf((await read(content)).documents[0]);
const locations = ({ documents }) => documents.map(({ location }) => location);
const plain = (text) => part({ "Content-Type": "text/plain" }, text);
const PNG = Buffer.from("89504e470d0a1a0a0000000d49484452", "hex");

describe("a message", () => {
  it("has its subject, its sender and the sender's own day", async () => {
    const headers = { Subject: "=?utf-8?Q?Caf=C3=A9?=", Date: "Thu, 2 May 2024 23:30:00 -0700", Cc: "c@example.com" };
    const { documents, notices } = await read(eml("It opens in June.", headers));
    expect(documents).toMatchObject([
      {
        title: "Café",
        author: "Bob Roe",
        publishedAt: "2024-05-02",
        places: [{ starts: [0], message: '"Café" from Bob Roe, 2024-05-02' }],
        text: "# Café\n\nFrom: Bob Roe <bob@example.com>; To: Ann Lee <ann@example.com>; Cc: c@example.com; Date: 2024-05-02\n\nIt opens in June.\n",
      },
    ]);
    expect(notices).toEqual([]);
  });

  it.each([
    ["2 May 99 00:10 +0900 (JST)", "1999-05-02"],
    ["Thu May  2 10:00:00 2024", "2024-05-02"],
    ["31 Feb 2024 10:00 +0000", null],
    ["soon", null],
  ])("reads the date %s", async (Date_, day) => {
    expect((await read(eml("Hi.", { Date: Date_ }))).documents[0].publishedAt).toBe(day);
  });

  it("is read from its HTML, where struck text and tables show", async () => {
    const html = `<p>Notice is <s>30</s>60 days.</p><p style="display:none">Preview</p>
      <table><tr><th>Port</th><th>Depth</th></tr><tr><td>North</td><td>2</td></tr></table>`;
    const parts = [plain("Notice is 3060 days."), part({ "Content-Type": "text/html" }, html)];
    expect(await body(multipart("alternative", parts))).toBe("Notice is 60 days.\n\nPort: North; Depth: 2");
    parts[1] = part({ "Content-Type": "text/html" }, "<img src=a.png>");
    expect(await body(multipart("alternative", parts))).toBe("Notice is 3060 days.");
  });

  it.each([
    ["format=flowed", "The rent \r\nis due.", "The rent is due."],
    ["format=flowed; delsp=yes", "家賃は \r\n十万円。", "家賃は十万円。"],
    ["charset=iso-2022-jp", "\x1B$B2HDB\x1B(B", "家賃"],
    ["charset=gb2312", iconv.encode("租金", "gbk"), "租金"],
    ["charset=iso-8859-1", iconv.encode("50 € für", "windows-1252"), "50 € für"],
  ])("decodes %s", async (parameters, content, text) => {
    expect(await body(eml(content, { "Content-Type": `text/plain; ${parameters}` }))).toBe(text);
  });

  it("may open with a BOM or a mailbox's line", async () => {
    for (const above of ["\uFEFF", "From - Thu May 02 10:00:00 2024\r\n"])
      expect(voicesOf(await read(above + eml("Hi.")))).toEqual([["Bob Roe", "2024-05-03", "Hi."]]);
  });

  it("is refused if it is no message, and tells of parts that never start", async () => {
    await expect(read("Just some notes.")).rejects.toThrow(/no mail headers/);
    const { notices } = await read(eml("Lost.", { "Content-Type": "multipart/mixed; boundary=x" }));
    expect(notices).toEqual(["a.eml: Left out the damaged body of 1 message."]);
  });
});

describe("signed and encrypted mail", () => {
  const smime = (bytes) =>
    eml(bytes.toString("base64"), { "Content-Type": "application/pkcs7-mime", "Content-Transfer-Encoding": "base64" });

  it("reads what is signed, without the signature", async () => {
    const signature = attached("smime.p7s", "application/pkcs7-signature", "0");
    const entity = plain("Agreed.");
    const wrapper = "308006092a864886f70d010702a08030800201013100308006092a864886f70d010701a0802480";
    const opaque = Buffer.concat([Buffer.from(wrapper, "hex"), Buffer.of(4, entity.length), entity, Buffer.alloc(4)]);
    const armoured =
      "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\nAgreed.\n-----BEGIN PGP SIGNATURE-----\n\niQ\n-----END PGP SIGNATURE-----";
    for (const content of [multipart("signed", [entity, signature]), smime(opaque), eml(armoured)]) {
      const result = await read(content);
      expect([voicesOf(result), result.notices]).toEqual([[["Bob Roe", "2024-05-03", "Agreed."]], []]);
    }
  });

  it.each([
    ["S/MIME", smime(Buffer.from("308006092a864886f70d010703", "hex"))],
    ["PGP", multipart("encrypted", [attached("", "application/pgp-encrypted", "Version: 1")])],
    ["PGP", eml("-----BEGIN PGP MESSAGE-----\n\nhQ\n-----END PGP MESSAGE-----")],
  ])("names %s as the cause", (scheme, content) => expect(read(content)).rejects.toThrow(`encrypted with ${scheme}`));
});

describe("attachments", () => {
  it("are documents, each at its own location, with the message's day if they have none", async () => {
    const result = await read(
      multipart("mixed", [
        plain("See these."),
        attached("notes.txt", "text/plain", "One."),
        attached("notes.txt", "text/plain", "Two."),
        attached("Minutes 2.5", "text/plain", "Three."),
        attached("../plan.md", "text/markdown", "---\ndate: 2020-01-02\n---\nFour."),
        attached("bundle", "application/octet-stream", zip({ "a.txt": "Five." })),
      ]),
    );
    expect(result.documents.slice(1).map(({ location, publishedAt }) => [location, publishedAt])).toEqual([
      ["a.eml/notes.txt", "2024-05-03"],
      ["a.eml/notes (2).txt", "2024-05-03"],
      ["a.eml/Minutes 2.5.txt", "2024-05-03"],
      ["a.eml/_plan.md", "2020-01-02"],
      ["a.eml/bundle.zip/a.txt", "2024-05-03"],
    ]);
  });

  it("keep an embedded message under its own sender", async () => {
    const inner = eml("It is 40.", { From: "Ann Lee <ann@example.com>", Date: undefined });
    const headers = { "Content-Type": "message/rfc822", "Content-Disposition": "inline" };
    const result = await read(multipart("mixed", [plain("FYI."), part(headers, inner)]));
    expect(locations(result)).toEqual(["a.eml", "a.eml/message.eml"]);
    expect(voicesOf(result)).toEqual([
      ["Bob Roe", "2024-05-03", "FYI."],
      ["Ann Lee", null, "It is 40."],
    ]);
  });

  it("are told of when they are not read, except for a logo", async () => {
    const { notices } = await read(
      multipart("mixed", [
        plain("Hi.\nbegin 644 a.doc\nM86)C\n`\nend"),
        attached("", "image/png", PNG, { "Content-Disposition": "inline; filename=logo.png" }),
        attached("scan.png", "image/png", PNG),
        attached("winmail.dat", "application/ms-tnef", "x"),
        attached("", "text/calendar", "BEGIN:VCALENDAR"),
        attached("invite.ics", "application/ics", "BEGIN:VCALENDAR"),
      ]),
    );
    expect(notices).toEqual([
      expect.stringMatching(/^a.eml\/scan.png: not read/),
      "a.eml: Left out 1 uuencoded attachment.",
      expect.stringContaining("1 winmail.dat file"),
      "a.eml: Left out the times and places of 1 calendar invitation.",
    ]);
  });
});

describe("a mailbox", () => {
  it("gives a document a message, and passes a bad one by", async () => {
    const result = await readFile(
      "box.mbox",
      mbox(
        eml("One.\n\n>From here on it rises.\n\nFrom May it falls."),
        "\x00\x01 nothing",
        eml("Gone.", { "X-Mozilla-Status": "0009" }),
        multipart("mixed", [plain("Four."), attached("a.txt", "text/plain", "Five.")]),
        htmlMail("<p>Six.</p>"),
      ),
    );
    expect(locations(result)).toEqual(["box.mbox:1", "box.mbox:4", "box.mbox/message 4/a.txt", "box.mbox:5"]);
    expect(bodyOf(result.documents[0])).toBe("One.\n\nFrom here on it rises.\n\nFrom May it falls.");
    expect(result.notices).toEqual([
      expect.stringMatching(/^box.mbox: message 2: not read, since it is damaged/),
      "box.mbox: Left out 1 message marked as deleted.",
    ]);
  });

  it.each([
    "From \r\n",
    "From - Thu May 02 10:00:00 2024\r\n",
    "From 17@xxx Thu May 02 10:00:00 +0000 2024\n",
    "From MAILER-DAEMON\n",
  ])("is split at %j", async (line) => {
    const result = await readFile("box.mbox", `${line}${eml("One.")}\n${line}${eml("Two.")}`);
    expect(result.documents.map(bodyOf)).toEqual(["One.", "Two."]);
  });
});
