import { Thread } from "./threads.js";

/** Lets the threads over a source go on under its new name. */
export async function renameInThreads(home: string, from: string, to: string): Promise<void> {
  for (const thread of await Thread.all(home)) {
    const asking = await thread.asking();
    if (!asking || !("sources" in asking.ground) || !asking.ground.sources.includes(from)) continue;
    const sources = asking.ground.sources.map((source) => (source === from ? to : source));
    await thread.noteAsking({ ...asking, ground: { sources } });
  }
}

/** They quote the run's sources, and a later run may be given its id. */
export async function removeThreadsOfRun(home: string, runId: string): Promise<void> {
  for (const thread of await Thread.all(home)) {
    const ground = (await thread.asking())?.ground;
    if (ground && "run" in ground && ground.run === runId) await thread.remove();
  }
}
