import type { Waiting } from "../../handlers/library/settle-upload.js";
import { ResearchError } from "../../lib/platform/errors.js";
import { unique } from "../../lib/platform/lists.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import type { KeptStores } from "../../lib/retrieval/library/kept-stores.js";
import { findLibraries } from "../../lib/retrieval/library/library.js";
import { checkedName } from "../../lib/retrieval/library/store/embedded-files.js";
import { byCodePoints } from "../../lib/text/code-points.js";
import { excerptAround } from "../../lib/text/excerpt-around.js";
import type {
  ChunkList,
  ChunkQuery,
  DocumentList,
  DocumentQuery,
  DocumentText,
  TextQuery,
} from "../../schemas/api/documents.js";
import { paged } from "../http/paging.js";
import { apiChunk, chunksAt } from "./api-chunks.js";
import { documentsOn, findOn } from "./api-documents.js";
import { checkedTags } from "./upload-fields.js";

interface Sought {
  id: string;
  agentId?: string | undefined;
  waiting: Waiting[];
}

const TEXT_REACH = 50_000;

const folded = (text: string | null) => text?.normalize("NFKC").toLowerCase() ?? "";

export function libraryReads(stores: KeptStores, runtime: Runtime) {
  const shelfOf = async (name: string, waiting: Waiting[]) => {
    const agentId = checkedName(name);
    return { agentId, store: await stores.of(agentId), waiting, hasModels: !runtime.settings.no_models };
  };
  const names = async () => unique([runtime.settings.library, ...(await findLibraries(runtime)).names]);

  /** A file that was added to several libraries has the same id in each. The default library comes first. */
  async function find({ id, agentId, waiting }: Sought) {
    const sought = agentId === undefined ? await names() : [agentId];
    const looks = await Promise.allSettled(sought.map(async (name) => findOn(await shelfOf(name, waiting), id)));
    const [first, ...others] = looks.flatMap((look) => (look.status === "fulfilled" && look.value) || []);
    if (first) return { ...first, alsoIn: others.map(({ document }) => document.agentId) };
    for (const look of looks) if (look.status === "rejected") throw look.reason;
    throw new ResearchError("document-missing", "There is no such document.", {
      hint: "It may have been removed from its library.",
    });
  }

  return {
    names,
    find,

    async list({ waiting, ...query }: DocumentQuery & { waiting: Waiting[] }): Promise<DocumentList> {
      const tags = checkedTags(query.tag ? [query.tag] : []);
      const part = folded(query.search ?? "");
      const all = await documentsOn(await shelfOf(query.agentId ?? runtime.settings.library, waiting));
      const passing = all.filter(
        (document) =>
          document.status === (query.status ?? document.status) &&
          tags.every((tag) => document.tags.includes(tag)) &&
          [document.fileName, document.title].some((name) => folded(name).includes(part)),
      );
      const [documents, paging] = paged(passing, query);
      return { documents, ...paging };
    },

    async text(query: Sought & Omit<TextQuery, "agentId">): Promise<DocumentText> {
      const { document, of, holds } = await find(query);
      const store = await stores.of(document.agentId);
      const [only] = (await store?.documents(of)) ?? [];
      if (!only || holds > 1)
        throw new ResearchError("input-invalid", `A text is that of one document, and this file holds ${holds}.`, {
          hint: "Wait until it has been read, or ask for one of its documents.",
        });
      const whole = (await store?.text(only.id)) ?? "";
      const at = Math.min(whole.length, byCodePoints(whole).offsetOf(query.at ?? 0));
      const { text, charStart } = excerptAround(whole, { start: at, end: at }, TEXT_REACH);
      return { content: text, charStart, publishedAt: only.fields.publishedAt };
    },

    async chunks(query: Sought & Omit<ChunkQuery, "agentId">): Promise<ChunkList> {
      const { document, of, holds } = await find(query);
      if (query.at !== undefined && holds > 1)
        throw new ResearchError("input-invalid", `"at" is a place in one document, and this file holds ${holds}.`, {
          hint: "Ask for one of them: its id is the part of a chunkId before the colon.",
        });
      const store = await stores.of(document.agentId);
      const all = (await store?.chunkNumbers(of)) ?? [];
      const [numbers, paging] = paged(
        store && query.at !== undefined ? await chunksAt(store, all, query.at) : all,
        query,
      );
      return { chunks: (await store?.chunks(numbers))?.map(apiChunk) ?? [], ...paging };
    },
  };
}

export type LibraryReads = ReturnType<typeof libraryReads>;
