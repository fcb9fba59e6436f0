import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { parquetWriteBuffer } from "hyparquet-writer";
import { splitSentences } from "../lib/text/sentences.js";
import { readSciFact } from "./bench-library.js";
import { seededRandom } from "./numbers.js";

const SENTENCES_A_TEXT = 7;
const SENTENCE_CHARACTERS = { least: 80, most: 240 };
const FILES_A_FOLDER = 500;

export interface Writer {
  sentence(): string;
  /** About as long as an abstract. No two are the same. */
  text(): string;
}

/** Makes writers that draw SciFact's sentences, each in the same order. */
export async function readWriter(data: string): Promise<() => Writer> {
  const sentences = (await readSciFact(data, "corpus"))
    .flatMap(({ text }) => splitSentences(text).map(({ start, end }) => text.slice(start, end)))
    .filter(({ length }) => length >= SENTENCE_CHARACTERS.least && length <= SENTENCE_CHARACTERS.most)
    .filter((sentence) => /^[A-Z].*\.$/.test(sentence));
  return () => {
    const random = seededRandom(1);
    const sentence = () => sentences[Math.floor(random() * sentences.length)] ?? "";
    return { sentence, text: () => times(SENTENCES_A_TEXT, sentence).join(" ") };
  };
}

export const times = <Item>(length: number, make: (index: number) => Item) =>
  Array.from({ length }, (_, index) => make(index));

export const writeLines = (path: string, rows: readonly object[]) =>
  writeFile(path, rows.map((row) => `${JSON.stringify(row)}\n`).join(""));

export async function writeAt(path: string, content: string | Uint8Array): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, content);
}

export const noteName = (index: number) => `notes/${Math.floor(index / FILES_A_FOLDER)}/${index}.md`;

/** A SuzieQ table of interfaces, of which one in ten has a small MTU. */
export async function writeInterfaces(snapshot: string, devices: number, rowsEach: number): Promise<void> {
  const column = <Cell>(name: string, cell: (row: number) => Cell) => ({ name, data: times(rowsEach, cell) });
  const file = parquetWriteBuffer({
    columnData: [
      column("ifname", (row) => `eth${row}`),
      column("type", () => "ethernet"),
      column("state", () => "up"),
      column("adminState", () => "up"),
      column("mtu", (row) => (row % 10 === 9 ? 1400n : 1500n)),
      column("timestamp", () => BigInt(Date.UTC(2026, 0, 1))),
      column("active", () => true),
    ],
  });
  for (let device = 0; device < devices; device++) {
    const place = `interfaces/sqvers=1.0/namespace=lab/hostname=leaf${device}/poll.parquet`;
    await writeAt(join(snapshot, place), new Uint8Array(file));
  }
}
