import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { CATALOGUE, DEFAULT_MODELS } from "../../models/catalogue/catalogue.js";
import type { ModelFamily } from "../../models/catalogue/ports.js";
import { expandPath } from "../../models/hub/hub-settings.js";
import { modelOptionsOf } from "../../models/model-options.js";
import { openModels } from "../../models/open-models.js";
import { remoteModelIn } from "../../models/remote/remote-choice.js";
import type { Embedder } from "../../models/roles/embedder.js";
import type { Runtime } from "../../platform/runtime/runtime.js";
import { detectLanguage, type Language } from "../../text/language.js";
import { embedderDiffers } from "./store/embedder-differs.js";
import type { EmbedderRecord, LibraryStore } from "./store/library-store.js";

export interface SpaceEmbedder extends Embedder, EmbedderRecord {
  close(): Promise<void>;
}

const nameIn = (choice: string) => choice.replace(/@[\da-f]{40}$/, "");
export const familyIn = (language: Language): ModelFamily => (language === "en" ? "english" : "multilingual");
export const familyOf = (text: string) => familyIn(detectLanguage(text));
export const knowsOnlyEnglish = (choice: string) => nameIn(choice) === DEFAULT_MODELS.english.embedder;

/** A library's embedders, one for English documents and one for the rest, each loaded when it is first needed. */
export class Embedders {
  private readonly loaded = new Map<string, Promise<SpaceEmbedder | undefined>>();

  constructor(
    private readonly store: LibraryStore,
    private readonly runtime: Runtime,
  ) {}

  /** Refuses a setting that names another model than the library's. A folder is known only once it is loaded. */
  async assertSame(): Promise<void> {
    for (const [family, { choice }] of await this.recorded()) {
      const named = this.named(family);
      if (named && !this.isFolder(named) && nameIn(named) !== nameIn(choice)) throw embedderDiffers(choice, named);
    }
  }

  async recorded(): Promise<[ModelFamily, EmbedderRecord][]> {
    return Object.entries(await this.store.embedders()) as [ModelFamily, EmbedderRecord][];
  }

  /** The model that the library records for a family, or else the one that it will. Absent under --no-models. */
  async of(family: ModelFamily): Promise<SpaceEmbedder | undefined> {
    const known = (await this.store.embedders())[family];
    const embedder = await this.load(this.named(family) ?? known?.choice ?? this.preferred(family), family);
    if (!embedder) return undefined;
    const { choice, space } = embedder;
    // From now on it is asked for as it is recorded.
    if (!this.loaded.has(choice)) this.loaded.set(choice, Promise.resolve(embedder));
    const standing = known ?? (await this.store.recordEmbedder(family, { choice, space }, false));
    if (standing.space !== space) throw embedderDiffers(standing.space, space);
    return embedder;
  }

  /** Records the models that the settings give now. Documents embedded with others are stale from then on. */
  async replace(): Promise<void> {
    for (const [family] of await this.recorded()) {
      const embedder = await this.load(this.named(family) ?? this.preferred(family), family);
      if (embedder) await this.store.recordEmbedder(family, { choice: embedder.choice, space: embedder.space }, true);
    }
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.loaded.values()].map(async (loading) => (await loading)?.close()));
  }

  private preferred(family: ModelFamily): string {
    return DEFAULT_MODELS[family].embedder ?? "";
  }

  private named(family: ModelFamily): string | undefined {
    const { embedder } = this.runtime.settings.models;
    return embedder && family !== "english" && knowsOnlyEnglish(embedder) ? undefined : embedder;
  }

  private isFolder(choice: string): boolean {
    return !CATALOGUE.has(choice) && existsSync(expandPath(choice, this.runtime.env));
  }

  private load(choice: string, family: ModelFamily): Promise<SpaceEmbedder | undefined> {
    if (this.runtime.settings.no_models) return Promise.resolve(undefined);
    const loading =
      this.loaded.get(choice) ??
      this.open(choice, family).catch((error: unknown) => {
        // A server keeps its libraries open, and the model may be back for the next request.
        this.loaded.delete(choice);
        throw error;
      });
    this.loaded.set(choice, loading);
    return loading;
  }

  private async open(choice: string, family: ModelFamily): Promise<SpaceEmbedder> {
    const { env } = this.runtime;
    const { embedder, revisions, close } = await openModels({
      ...modelOptionsOf(this.runtime),
      family,
      roles: ["embedder"],
      choices: { embedder: choice },
    });
    const opened = { embed: embedder.embed, close };
    const { id, revision } = revisions[0] ?? { id: choice, revision: "" };
    if (remoteModelIn(choice)) return { ...opened, choice, space: choice };
    if (this.isFolder(choice)) return { ...opened, choice: resolve(expandPath(choice, env)), space: revision };
    // The commit is kept, so that the library still opens when a later version pins another.
    return { ...opened, choice: `${id}@${revision}`, space: `${id}@${revision}` };
  }
}
