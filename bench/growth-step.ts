// One measured process of bench:growth, in the folder that a scenario has prepared.
import { mkdir } from "node:fs/promises";
import { Journal } from "../lib/runs/journal.js";
import { fileJournalStore } from "../lib/runs/journal-store.js";
import { acquireLease } from "../lib/runs/lease.js";
import { weighQuotes } from "./growth-evidence.js";

const [kind, size = "", data = ""] = process.argv.slice(2);

/** One call in ten has an answer that is long enough to be stored apart. */
async function journalCalls(count: number, recorded: boolean): Promise<void> {
  await mkdir("run", { recursive: true });
  const lease = await acquireLease("run");
  const journal = await Journal.open(fileJournalStore("run", lease), {});
  for (let index = 0; index < count; index++)
    await journal.effect(`3/claim-${index % 100}`, "search", { query: `query ${index}` }, () => {
      if (recorded) throw new Error(`The journal has no answer to call ${index}.`);
      return { text: `answer ${index} `.repeat(index % 10 === 0 ? 200 : 20) };
    });
  await lease.release();
}

if (kind === "journal" || kind === "recorded") await journalCalls(Number(size), kind === "recorded");
else await weighQuotes(Number(size), kind === "cluster", data);
