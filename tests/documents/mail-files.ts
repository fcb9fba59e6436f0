import { burn } from "@kenjiuno/msgreader/lib/Burner.js";

const HEADERS = {
  From: "Bob Roe <bob@example.com>",
  To: "Ann Lee <ann@example.com>",
  Subject: "Re: Q3 budget",
  Date: "Fri, 3 May 2024 09:00:00 +0000",
};

/** A MIME entity. A header that is undefined is left out. */
export function part(headers, body) {
  const lines = Object.entries(headers).flatMap(([name, value]) => (value ? [`${name}: ${value}\r\n`] : []));
  return Buffer.concat([Buffer.from(`${lines.join("")}\r\n`), Buffer.from(body)]);
}

export const eml = (body, headers = {}) => part({ ...HEADERS, ...headers }, body);

export const htmlMail = (body, headers = {}) => eml(body, { "Content-Type": "text/html; charset=utf-8", ...headers });

export function multipart(kind, parts, headers = {}) {
  const body = [...parts.flatMap((entity) => [`\r\n--${kind}\r\n`, entity]), `\r\n--${kind}--\r\n`];
  const type = `multipart/${kind}; boundary=${kind}`;
  return eml(Buffer.concat(body.map((piece) => Buffer.from(piece))), { "Content-Type": type, ...headers });
}

export const attached = (name, type, content, headers = {}) =>
  part(
    {
      "Content-Type": type,
      "Content-Disposition": name && `attachment; filename="${name}"`,
      "Content-Transfer-Encoding": "base64",
      ...headers,
    },
    Buffer.from(content).toString("base64"),
  );

export const mbox = (...messages) =>
  Buffer.concat(
    messages
      .flatMap((message) => ["From a@example.com Thu May  2 10:00:00 2024\n", message, "\n\n"])
      .map((piece) => Buffer.from(piece)),
  );

/** An Outlook file. A key is a property's tag, or `recipients`, `attachments` or `message` for what it holds. */
export function msg(properties) {
  const entries = [];
  function store(name, type, { recipients = [], attachments = [], message, ...own }, headerBytes) {
    const children = [];
    const index = entries.push({ name, type, children, length: 0 }) - 1;
    const stream = (name, bytes) =>
      children.push(
        entries.push({ name, type: 2, length: bytes.length, binaryProvider: () => new Uint8Array(bytes) }) - 1,
      );
    const fixed = [Buffer.alloc(headerBytes)];
    for (const [tag, value] of Object.entries(own)) {
      if (typeof value === "number" || value instanceof Date) {
        const row = Buffer.alloc(16);
        row.writeUInt32LE(Number.parseInt(tag, 16));
        row.writeBigUInt64LE(value instanceof Date ? (BigInt(+value) + 11644473600000n) * 10000n : BigInt(value), 8);
        fixed.push(row);
      } else stream(`__substg1.0_${tag}`, Buffer.from(value, "utf16le"));
    }
    stream("__properties_version1.0", Buffer.concat(fixed));
    for (const [kind, items] of Object.entries({ recip: recipients, attach: attachments }))
      for (const [at, item] of items.entries()) children.push(store(`__${kind}_version1.0_#0000000${at}`, 1, item, 8));
    if (message) children.push(store("__substg1.0_3701000D", 1, message, 24));
    return index;
  }
  store("Root Entry", 5, { "001A001F": "IPM.Note", ...properties }, 32);
  return Buffer.from(burn(entries));
}

/** RTF as Outlook stores it when it does not compress it. */
export function storedRtf(rtf) {
  const header = Buffer.alloc(16);
  header.writeUInt32LE(rtf.length + 12);
  header.writeUInt32LE(rtf.length, 4);
  header.write("MELA", 8);
  return Buffer.concat([header, Buffer.from(rtf, "latin1")]);
}

/** What stands under a message's subject and its From line. */
export const bodyOf = ({ text }) => text.replace(/^(?:# .*\n\n)?From: .*\n*/, "").trimEnd();

/** Who said what, and when. */
export const voicesOf = ({ documents }) =>
  documents.map((document) => [document.author, document.publishedAt, bodyOf(document)]);
