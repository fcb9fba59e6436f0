import iconv from "iconv-lite";
import { describe, expect, it } from "vitest";
import { readFile } from "./read-file.js";
import { zip } from "./zip-file.js";

const read = (bytes, settings = {}) => readFile("a.zip", bytes, { settings });
const namesOf = ({ documents }) => documents.map(({ location }) => location.replace("a.zip/", ""));
const files = (...names) => Object.fromEntries(names.map((name) => [name, "Some text."]));

/** Changes a field of an entry's record in the zip's directory. */
function patched(bytes, name, offset, value) {
  bytes.writeUInt16LE(value, bytes.lastIndexOf(name) - 46 + offset);
  return bytes;
}

function named(name) {
  const stand = "x".repeat(name.length);
  const bytes = zip(files(stand));
  name.copy(bytes, bytes.lastIndexOf(stand));
  return bytes;
}

describe("a zip", () => {
  it("is read as a folder, in a stable order, without a system's files", async () => {
    const result = await read(
      zip({
        ...files("b.txt", "a b.txt", "a/z.md", "__MACOSX/a/._z.md", ".DS_Store", "a/~$c.docx", "a/"),
        "c.zip": zip(files("d.txt")),
      }),
    );
    expect([namesOf(result), result.notices]).toEqual([["a/z.md", "a b.txt", "b.txt", "c.zip/d.txt"], []]);
  });

  it("reads files with odd names, each at its own location", async () => {
    const result = await read(zip(files("a\\b.txt", "../c.txt", "/c.txt", "C:\\d.txt", "./e.txt")));
    expect(namesOf(result)).toEqual(["a/b.txt", "c.txt", "c (2).txt", "d.txt", "e.txt"]);
  });

  it.each([
    ["utf-8", "Übersicht/報告.txt"],
    ["shift_jis", "会議の資料/予定表について.txt"],
    ["cp437", "Übersicht für März.txt"],
  ])("reads names in %s with no flag", async (charset, name) => {
    expect(namesOf(await read(named(iconv.encode(name, charset))))).toEqual([name]);
  });

  it("goes on past a file that is locked, damaged, oddly packed or too large", async () => {
    const bytes = zip({ ...files("a.txt", "b.txt", "c.txt", "d.txt", "f.txt"), "e.txt": "x".repeat(2000) });
    patched(bytes, "a.txt", 8, 1);
    patched(bytes, "b.txt", 16, 1);
    patched(bytes, "c.txt", 10, 14);
    patched(bytes, "d.txt", 10, 0);
    const result = await read(bytes, { max_file_mb: 0.001 });
    expect(namesOf(result)).toEqual(["f.txt"]);
    expect(result.notices).toEqual(
      [/a.txt.*password/, /b.txt.*checksum/, /c.txt.*Deflate/, /d.txt/, /e.txt.*limit/].map((pattern) =>
        expect.stringMatching(pattern),
      ),
    );
  });

  it("is refused if all of it is locked", () =>
    expect(read(patched(zip(files("a.txt")), "a.txt", 8, 1))).rejects.toThrow(/password/));

  it("never gives a run's folder as evidence", async () => {
    const result = await read(
      zip(files("a.txt", "run/audit_pack.json", "run/report.md", "run/sources/b.txt", "runs.txt")),
    );
    expect([namesOf(result), result.notices]).toEqual([
      ["a.txt", "runs.txt"],
      [expect.stringContaining("never evidence")],
    ]);
    expect(namesOf(await read(zip(files("audit_pack.json", "report.md"))))).toEqual([]);
  });

  it("is refused as a bomb, by size, by count or by depth", async () => {
    const inner = zip({ "a.txt": "x".repeat(400_000) });
    const many = zip(files(...Array.from({ length: 7000 }, (_, index) => `${index}.txt`)));
    let deep = inner;
    for (let depth = 0; depth < 10; depth++) deep = zip({ "a.zip": deep });
    await expect(read(inner, { max_unpacked_mb: 0.1 })).rejects.toThrow(/over the limit/);
    await expect(read(zip({ "a.txt": "x".repeat(400_000) }, 10))).rejects.toThrow(/more than its headers state/);
    const nested = zip({ "a.zip": inner, "b.zip": inner, "c.zip": inner });
    await expect(read(nested, { max_unpacked_mb: 1 })).rejects.toThrow(/over the limit of 1 MB/);
    await expect(read(zip({ "a.zip": many, "b.zip": many, "c.zip": many }))).rejects.toThrow(/parts, over the limit/);
    await expect(read(deep)).rejects.toThrow(/deep/);
  });
});
