import type { Runtime } from "../../platform/runtime/runtime.js";
import { identityOf, openLibrary } from "./library.js";
import { checkedName } from "./store/embedded-files.js";
import type { LibraryStore } from "./store/library-store.js";

/** Libraries stay open, so that each index is read into memory once. A store sees every other process's writes. */
export class KeptStores {
  private readonly kept = new Map<string, { identity: number; store: Promise<LibraryStore> }>();

  constructor(private readonly runtime: Runtime) {}

  /** Nothing, if there is no such library. */
  async of(given: string): Promise<LibraryStore | undefined> {
    const name = checkedName(given);
    const identity = await identityOf(name, this.runtime);
    const known = this.kept.get(name);
    if (known && known.identity === identity) return known.store;
    this.kept.delete(name);
    void known?.store.then((store) => store.close()).catch(() => {});
    if (identity === undefined) return undefined;
    const store = openLibrary(name, this.runtime).then((library) => library.store);
    this.kept.set(name, { identity, store });
    store.catch(() => this.kept.delete(name));
    return store;
  }
}
