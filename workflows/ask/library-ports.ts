import { retrievalModels } from "../../lib/engines/ask/retrieval-models.js";
import { ResearchError } from "../../lib/platform/errors.js";
import { Lazy } from "../../lib/platform/lazy.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import type { Shared } from "../../lib/platform/runtime/shared.js";
import { untilAborted } from "../../lib/platform/until-aborted.js";
import { awaitAndTell, isPending, unsettledFiles } from "../../lib/retrieval/library/await-files.js";
import { identityOf, type Library, openLibrary, sayingOnce } from "../../lib/retrieval/library/library.js";
import { checkedName } from "../../lib/retrieval/library/store/embedded-files.js";
import { librarySource } from "../../lib/retrieval/sources/library-source.js";
import { mainLanguage } from "../../lib/text/language.js";
import { type AskPorts, openChatToAsk } from "./open-ports.js";

async function documentsOf({ name, store }: Library) {
  const documents = await store.documents();
  if (documents.length > 0) return documents;
  throw new ResearchError("source-missing", `The library "${name}" holds no documents that are ready.`, {
    hint: "Add a document, and ask again.",
  });
}

type Kept = Map<string, { identity: number | undefined; library: Lazy<Library> }>;

async function closeIf(kept: Kept, isDue: (name: string, identity?: number) => boolean | Promise<boolean>) {
  for (const [name, entry] of kept) {
    if (!(await isDue(name, entry.identity)) || kept.get(name) !== entry) continue;
    kept.delete(name);
    await (await entry.library.ifOpened())?.close();
  }
}

/** Keeps libraries and models open until `shared` closes, and gives each question its library as it is then. */
export class LibraryPorts {
  constructor(
    private readonly runtime: Runtime,
    private readonly shared: Shared,
  ) {}

  /** Refuses what could answer no question, and loads no model. */
  async check(name: string): Promise<void> {
    const { library } = await this.opened(name);
    if (!(await unsettledFiles(library.store)).some(isPending)) await documentsOf(library);
  }

  /** `asking` is the question's own runtime, which hears the notices. */
  async open(name: string, asking: Runtime): Promise<AskPorts> {
    const { library: kept, chat } = await this.opened(name);
    const library: Library = { ...kept, notify: sayingOnce(asking) };
    await awaitAndTell({ ...library, runtime: asking });
    const language = mainLanguage(await documentsOf(library));
    const loading = retrievalModels(library, language, { ...asking, shared: this.shared });
    return { chat, source: librarySource(library), models: await untilAborted(loading, asking.signal) };
  }

  private async opened(given: string) {
    const name = checkedName(given);
    const { runtime, shared } = this;
    const kept = shared.keep(
      ["libraries to ask"],
      (): Kept => new Map(),
      (all) => closeIf(all, () => true),
    );
    const identity = await identityOf(name, runtime);
    // One that was renamed or deleted would answer under its old name, and hold on to its disk space.
    await closeIf(kept, async (own, known) => known !== (own === name ? identity : await identityOf(own, runtime)));
    const entry = kept.get(name) ?? { identity, library: new Lazy<Library>() };
    kept.set(name, entry);
    const library = await entry.library.get(() => openLibrary(name, runtime));
    await library.embedders.assertSame();
    const chat = await shared
      .keep(["chat to ask"], () => new Lazy<AskPorts["chat"]>())
      .get(() => openChatToAsk(runtime));
    return { library, chat };
  }
}
