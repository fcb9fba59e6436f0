import { rm } from "node:fs/promises";
import { join } from "node:path";
import { customAlphabet } from "nanoid";
import { Asking, THREAD_FORMAT, Turn } from "../../../schemas/ask.js";
import { ResearchError } from "../../platform/errors.js";
import { namesIn, peekJson, replaceFile } from "../../platform/files/files.js";
import { makeFolder } from "../../platform/files/make-folder.js";
import { sha256 } from "../../platform/hash.js";
import { isRecord } from "../../platform/json.js";
import { schemaProblem } from "../../platform/validation.js";

const MAX_ID_LENGTH = 200;
const TURN_FILE = /^\d{8}-\w+\.json$/;
const ASKING_FILE = "asking.json";
const NAME_FILE = "name.json";

export const newThreadId = customAlphabet("23456789abcdefghjkmnpqrstuvwxyz", 10);

export function checkThreadId(id: string): string {
  if (id.trim() && id.length <= MAX_ID_LENGTH && id.isWellFormed() && !/\p{Cc}/u.test(id)) return id.normalize("NFC");
  throw new ResearchError("input-invalid", `A thread id must be 1 to ${MAX_ID_LENGTH} printable characters.`, {
    hint: "Name it as in --thread roofs, or leave it out to start a new thread.",
  });
}

/**
 * A folder named by the id's hash, so that no id is a path, with one file a turn. A file is written whole, and a turn's
 * only once, so processes need no lock.
 */
export class Thread {
  private readonly folder: string;

  constructor(
    home: string,
    readonly id: string,
  ) {
    this.folder = join(home, "threads", sha256(id));
  }

  /** Only a thread's files tell its id, so one with no sound file is left out. */
  static async all(home: string): Promise<Thread[]> {
    const threads: Thread[] = [];
    for (const hash of await namesIn(join(home, "threads"))) {
      const id = await idIn(join(home, "threads", hash));
      if (id !== undefined && sha256(id) === hash) threads.push(new Thread(home, id));
    }
    return threads;
  }

  /** Oldest first. A damaged turn is passed over. */
  async lastTurns(count: number, onNotice: (message: string) => void): Promise<Turn[]> {
    const names = await this.turnFiles();
    const turns: Turn[] = [];
    for (const name of names.slice(Math.max(0, names.length - count))) {
      const path = join(this.folder, name);
      const stored = await peekJson(path);
      if (isRecord(stored) && Number(stored.format_version) > THREAD_FORMAT)
        throw new ResearchError("format-newer", `The thread ${this.id} was written by a newer version.`, {
          hint: "Upgrade, or start another thread.",
        });
      if (schemaProblem(Turn, stored)) onNotice(`${path} is damaged, so the thread goes on without that turn.`);
      else turns.push(stored as Turn);
    }
    return turns;
  }

  async append(turn: Unheaded<Turn>): Promise<void> {
    const number = Number.parseInt((await this.turnFiles()).at(-1) ?? "0", 10) + 1;
    await this.write(`${String(number).padStart(8, "0")}-${newThreadId()}.json`, turn);
  }

  async asking(): Promise<Asking | undefined> {
    const stored = await peekJson(join(this.folder, ASKING_FILE));
    return schemaProblem(Asking, stored) ? undefined : (stored as Asking);
  }

  noteAsking(asking: Unheaded<Asking>): Promise<void> {
    return this.write(ASKING_FILE, asking);
  }

  async name(): Promise<string | null> {
    const stored = await peekJson(join(this.folder, NAME_FILE));
    return isRecord(stored) && typeof stored.name === "string" ? stored.name : null;
  }

  rename(name: string | null): Promise<void> {
    return this.write(NAME_FILE, { name });
  }

  remove(): Promise<void> {
    return rm(this.folder, { recursive: true, force: true });
  }

  private async write(name: string, fields: object): Promise<void> {
    makeFolder(this.folder, 0o700);
    const stored = { format_version: THREAD_FORMAT, thread_id: this.id, ...fields };
    await replaceFile(join(this.folder, name), `${JSON.stringify(stored)}\n`);
  }

  private async turnFiles(): Promise<string[]> {
    return (await namesIn(this.folder)).filter((name) => TURN_FILE.test(name)).sort();
  }
}

type Unheaded<Stored> = Omit<Stored, "format_version" | "thread_id">;

async function idIn(folder: string): Promise<string | undefined> {
  for (const name of await namesIn(folder)) {
    const stored = await peekJson(join(folder, name));
    if (isRecord(stored) && typeof stored.thread_id === "string") return stored.thread_id;
  }
  return undefined;
}
