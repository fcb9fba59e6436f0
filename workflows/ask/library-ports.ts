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

  private async opened(name: string) {
    const { runtime, shared } = this;
    const close = async (kept: Lazy<Library>) => (await kept.ifOpened())?.close();
    const library = await shared
      .keep(["library to ask", checkedName(name), await identityOf(name, runtime)], () => new Lazy<Library>(), close)
      .get(() => openLibrary(name, runtime));
    await library.embedders.assertSame();
    const chat = await shared
      .keep(["chat to ask"], () => new Lazy<AskPorts["chat"]>())
      .get(() => openChatToAsk(runtime));
    return { library, chat };
  }
}
