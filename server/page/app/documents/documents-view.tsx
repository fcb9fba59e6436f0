import { unique } from "../../../../lib/platform/lists.js";
import type { ServerInfo } from "../../../../schemas/api/server.js";
import { addressOf, useTitle } from "../parts/address.js";
import { Heading } from "../parts/heading.js";
import { DocumentList } from "./document-list.js";
import { DropZone } from "./drop-zone.js";
import { LibraryActions, NewLibrary } from "./library-actions.js";
import { libraryName } from "./library-name.js";
import { say } from "./say.js";

export function DocumentsView({ info, library: named }: { info: ServerInfo; library: string | undefined }) {
  const { defaultAgentId } = info;
  const made = info.sources.filter(({ kind }) => kind === "library").map(({ name }) => name);
  const library = named || (made.includes(defaultAgentId) ? defaultAgentId : (made[0] ?? defaultAgentId));
  useTitle(say("documents"));
  return (
    <div class="sheet stack">
      <header>
        <Heading>{say("documents")}</Heading>
        <p class="soft">{say("about")}</p>
      </header>
      <nav class="row wrap libraries" aria-label={say("libraries")}>
        {unique([...made, library])
          .sort()
          .map((name) => (
            <a key={name} class="chip" href={addressOf("documents", name)} aria-current={name === library && "page"}>
              <bdi>{libraryName(name)}</bdi>
            </a>
          ))}
        <NewLibrary />
      </nav>
      <section key={library} class="stack">
        <div class="row">
          <h2 dir="auto">{libraryName(library)}</h2>
          {made.includes(library) && <LibraryActions library={library} />}
        </div>
        <DropZone library={library} info={info} />
        <DocumentList library={library} />
      </section>
    </div>
  );
}
