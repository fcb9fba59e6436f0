import { expect, onTestFinished, test } from "vitest";
import { sha256 } from "../../lib/platform/hash.js";
import { fuseCandidates } from "../../lib/retrieval/library/fuse-candidates.js";

export function documentOf(id, texts, { path = "/a", vectors = [], ...fields } = {}) {
  const chunks = texts.map((text) => ({
    ...{ start: 0, end: text.length, charStart: 0 },
    ...{ heading: null, context: "", text, key: sha256(text) },
  }));
  return {
    id,
    path,
    recipe: "r",
    space: vectors.length > 0 ? "space" : null,
    document: { text: texts.join(" "), location: id, url: null, publishedAt: null, ...fields },
    chunks,
    vectors: new Map(vectors.map((vector, index) => [chunks[index].key, Float32Array.from(vector)])),
  };
}

export const countMatches = async (store, keywords) =>
  (await store.candidates({ keywords, vectors: new Map(), depth: 100_000 })).length;

/** What every LibraryStore must do. `connector` makes an empty store, and gives a function that connects to it. */
export function storeContract(connector) {
  async function start() {
    const connectToIt = await connector();
    const connect = async () => {
      const store = await connectToIt();
      onTestFinished(() => store.close());
      return store;
    };
    const store = await connect();
    const files = [
      { path: "/a", location: "a", tags: ["red", "big"] },
      { path: "/b", location: "b", tags: ["red"] },
    ];
    await store.queueFiles(files, false);
    return { store, connect, files };
  }
  const texts = async (store, keywords, more = {}) => {
    const candidates = await store.candidates({ keywords, vectors: new Map(), depth: 10, ...more });
    const best = candidates.sort((a, b) => b.keyword + b.cosine - a.keyword - a.cosine);
    return (await store.chunks(best.map(({ chunk }) => chunk))).map(({ text }) => text);
  };
  const finished = (path, documentIds, content = Buffer.from("bytes")) => ({
    ...{ path, documentIds, content },
    ...{ sha256: sha256(content), modifiedMs: 1_700_000_000_123 },
  });

  test("a file goes from queued to completed, and its original is kept until nothing needs it", async () => {
    const { store } = await start();
    const statuses = async () => (await store.files()).map(({ status }) => status);
    await store.startFile("/a");
    expect(await statuses()).toEqual(["processing", "queued"]);
    const file = finished("/a", ["one"], Buffer.alloc(9_000_000, "0123456"));
    await store.commit([documentOf("one", ["tide tables"])], [file]);
    await store.failFile("/b", { code: "c", message: "m", hint: "h" });
    expect(await store.files()).toMatchObject([
      { status: "completed", bytes: 9_000_000, modifiedMs: file.modifiedMs },
      { status: "failed", failure: { message: "m" } },
    ]);
    await store.tidy();
    expect((await store.original(file.sha256)).equals(file.content)).toBe(true);
    await store.forgetFiles(["/a"]);
    await store.tidy();
    expect([await store.original(file.sha256), await store.documents()]).toEqual([undefined, []]);
  });

  test("a file that is changed keeps its documents, and the revision moves on", async () => {
    const { store } = await start();
    await store.commit([documentOf("one", ["tide tables"])], [finished("/a", ["one"])]);
    const [[before, other], revision] = [await store.files(), await store.revision()];
    const failure = { code: "c", message: "m", hint: "h" };
    await store.changeFiles((files) => files.map((file) => ({ ...file, failure })), ["/a"]);
    expect(await store.files()).toEqual([{ ...before, failure }, other]);
    expect([await texts(store, "tide"), (await store.revision()) === revision]).toEqual([["tide tables"], false]);
  });

  test("another connection sees each replacement and removal at once", async () => {
    const { store, connect } = await start();
    const other = await connect();
    await store.commit([documentOf("one", ["tide tables"]), documentOf("two", ["tide pools"])], []);
    expect(await texts(other, "tide tables")).toEqual(["tide tables", "tide pools"]);
    await store.commit([documentOf("one", ["wind tables"])], []);
    expect(await texts(other, "tide")).toEqual(["tide pools"]);
    await store.commit([], [finished("/a", ["one"])]);
    expect([await texts(other, "tide"), await countMatches(other, "tables")]).toEqual([[], 1]);
  });

  test("what was removed while it was being indexed stays removed, until it is restored", async () => {
    const { store, files } = await start();
    const documents = [documentOf("one", ["tide tables"]), documentOf("two", ["tide pools"], { path: "/b" })];
    await store.commit(documents, []);
    await store.removeDocument("one");
    await store.removeFile("/b");
    await store.queueFiles(files, false);
    await store.commit(documents, [finished("/b", ["two"])]);
    expect(await texts(store, "tide")).toEqual([]);
    await store.queueFiles(files, true);
    await store.commit(documents, []);
    expect(await texts(store, "tide")).toHaveLength(2);
  });

  test("a commit that fails leaves nothing behind", async () => {
    const { store } = await start();
    await store.commit([documentOf("one", ["tide tables"], { vectors: [[1, 0]] })], []);
    const wider = documentOf("two", ["tide pools"], { vectors: [[1, 0, 0]] });
    await expect(store.commit([wider], [])).rejects.toMatchObject({ code: "embedder-differs" });
    expect([(await store.documents()).length, await texts(store, "tide")]).toEqual([1, ["tide tables"]]);
  });

  test("candidates come by keywords and by vectors, with both scores, after the filter", async () => {
    const { store } = await start();
    await store.commit(
      [
        documentOf("one", ["tide"], { vectors: [[0.6, 0.8]], publishedAt: "2020-01-01", url: "https://a.example/" }),
        documentOf("two", ["flood"], { vectors: [[1, 0]], publishedAt: "2024-01-01", path: "/b" }),
      ],
      [],
    );
    const vectors = new Map([["space", Float32Array.of(1, 0)]]);
    const [tide, flood] = await store.candidates({ keywords: "tide", vectors, depth: 1 });
    expect([tide.keyword > 0, flood.keyword]).toEqual([true, 0]);
    expect([tide.cosine, flood.cosine]).toEqual([expect.closeTo(0.6, 2), expect.closeTo(1, 2)]);
    const filtered = (filter) => texts(store, undefined, { vectors, depth: 1, filter });
    expect(await filtered({ tags: ["red"] })).toEqual(["flood"]);
    expect(await filtered({ tags: ["red", "big"] })).toEqual(["tide"]);
    expect(await filtered({ until: "2022-01-01" })).toEqual(["tide"]);
    expect(await filtered({ includeDomains: ["b.example"] })).toEqual([]);
  });

  test("a chunk that awaits its vector ranks by its keywords, among those that have one", async () => {
    const { store } = await start();
    const vectors = [
      [1, 0],
      [0, 1],
    ];
    const embedded = documentOf("old", ["boat timetable", "ferry paint"], { vectors });
    await store.commit([embedded, documentOf("new", ["ferry fares rise", "fares fall"], { path: "/b" })], []);
    const query = { keywords: "ferry fares rise", vectors: new Map([["space", Float32Array.of(1, 0)]]), depth: 10 };
    const settings = { fusion: "scores", semantic_weight: 0.5, keyword_weight: 0.5 };
    const fused = fuseCandidates(await store.candidates(query), new Map(), settings);
    const found = await store.chunks(fused.map(({ chunk }) => chunk));
    expect(found.map(({ text }) => text)).toEqual(["ferry fares rise", "boat timetable", "fares fall", "ferry paint"]);
  });

  test("text with a NUL, half a surrogate pair or a very long word is stored, and found by its other words", async () => {
    const { store } = await start();
    const odd = ["tide \0 nul", "tide \ud83d half", `tide ${"x".repeat(9000)}`, 'tide "{a,b}" \\u0000 NULL'];
    await store.commit(
      odd.map((text, index) => documentOf(`d${index}`, [text], { title: "\0\ud83d" })),
      [],
    );
    expect(await texts(store, "tide")).toHaveLength(4);
    expect(await texts(store, "x".repeat(9000))).toEqual([odd[2]]);
    expect([await countMatches(store, "nul\0"), await countMatches(store, "\ud83d half")]).toEqual([1, 1]);
    expect([await store.text("d3"), (await store.documents())[0].fields.title]).toEqual([odd[3], "\0\ud83d"]);
  });

  test("words are found in unspaced text, and with their signs", async () => {
    const { store } = await start();
    const all = [
      "明日の満潮は六時です",
      "港口明天关闭",
      "written in C++",
      "written in C",
      "since 2026.4.10",
      "4 of 10",
    ];
    await store.commit([documentOf("one", all)], []);
    const found = await Promise.all(["満潮", "关闭", "C++", "2026.4.10"].map((query) => texts(store, query)));
    expect(found).toEqual([[all[0]], [all[1]], [all[2]], [all[4]]]);
  });

  test("of equal chunks the earlier stay, and a removed one leaves no trace in the scores", async () => {
    const { store } = await start();
    const twins = ["c", "a", "b", "d"].map((id) => documentOf(id, ["tide"], { vectors: [[1, 0]] }));
    await store.commit(twins, []);
    await store.removeDocument("a");
    for (const query of [
      { keywords: "tide", vectors: new Map() },
      { vectors: new Map([["space", Float32Array.of(1, 0)]]) },
    ]) {
      const best = await store.candidates({ ...query, depth: 2 });
      expect((await store.chunks(best.map(({ chunk }) => chunk))).map(({ documentId }) => documentId)).toEqual([
        "c",
        "b",
      ]);
    }
    expect([...(await store.termWeights("tide"))]).toEqual([["tide", Math.log(1 + 0.5 / 3.5)]]);
    expect([...(await store.spaces())]).toEqual([["space", 3]]);
  });

  test("vectors of any width are searched, and go with their last document", async () => {
    const { store } = await start();
    const axis = (width, at) => Float32Array.from({ length: width }, (_, index) => Number(index === at));
    for (const width of [3072, 4096]) {
      const document = documentOf("one", ["ebb", "flood"], { vectors: [axis(width, 0), axis(width, width - 1)] });
      await store.commit([document], []);
      const vectors = new Map([["space", axis(width, width - 1)]]);
      expect(await texts(store, undefined, { vectors, depth: 1 })).toEqual(["flood"]);
      expect(await store.vectors("space", [...document.vectors.keys()])).toEqual(document.vectors);
      await store.commit([], [finished("/a", [])]);
      await store.tidy();
      expect((await store.vectors("space", [...document.vectors.keys()])).size).toBe(0);
    }
  });

  test("two connections that commit the same documents at once store each once", async () => {
    const { store, connect } = await start();
    const documents = ["a", "b", "c"].map((id) => documentOf(id, [`tide ${id}`], { vectors: [[1, 0]] }));
    await Promise.all([store, await connect()].flatMap((own) => documents.map((one) => own.commit([one], []))));
    expect([await countMatches(store, "tide"), [...(await store.spaces())]]).toEqual([3, [["space", 3]]]);
  });

  test("vectors follow their document, whose chunks stay, and none goes to one that was replaced or removed", async () => {
    const { store, connect } = await start();
    const other = await connect();
    await store.recordEmbedder("english", { choice: "space", space: "space" }, false);
    const ids = ["kept", "replaced", "removed", "half"];
    await store.commit(
      ids.map((id) => documentOf(id, [`tide ${id}`, `wind ${id}`])),
      [],
    );
    const chunks = await store.chunks(await store.chunkNumbers({ path: "/a" }));
    const made = chunks.map(({ chunk, key }, at) => ({ chunk, key, vector: Float32Array.of(at % 2, 1 - (at % 2)) }));
    await store.putVectors("space", made.slice(0, 3));
    await other.commit([documentOf("replaced", ["tide anew"])], []);
    await other.removeDocument("removed");
    await other.tidy();
    const scores = async () => {
      const found = await other.candidates({ keywords: "tide kept", vectors: new Map(), depth: 10 });
      return new Map(found.map(({ chunk, keyword }) => [chunk, keyword]));
    };
    const before = await scores();
    await store.putVectors("space", made.slice(3, -1));
    await store.attachVectors("space", ids);
    await other.attachVectors("space", ids);

    const outside = async (spaces) => (await other.documentsOutside(spaces)).map(({ id }) => id);
    const near = (space) => texts(other, undefined, { vectors: new Map([[space, Float32Array.of(1, 0)]]) });
    expect([await outside(["space"]), await near("space")]).toEqual([
      ["half", "replaced"],
      ["wind kept", "tide kept"],
    ]);
    expect(await scores()).toEqual(before);
    expect(await other.spaces()).toEqual(
      new Map([
        [null, 3],
        ["space", 2],
      ]),
    );
    const keys = made.map(({ key }) => key);
    expect(new Set((await store.vectors("space", keys)).keys())).toEqual(new Set([keys[0], keys[1], keys[6]]));

    await store.recordEmbedder("english", { choice: "next", space: "next" }, true);
    expect(await outside(["next"])).toEqual(["kept", "half", "replaced"]);
    await store.putVectors("next", made);
    await store.attachVectors("next", ids);
    await store.tidy();
    expect([await outside(["next"]), await near("space"), (await near("next")).length]).toEqual([["replaced"], [], 4]);
    expect((await store.vectors("space", keys)).size).toBe(0);
  });

  test("a file that has grown keeps its documents, and its original is whole", async () => {
    const { store } = await start();
    const grown = (before, added) => ({
      ...finished("/a", [added], Buffer.from(added)),
      ...{ sha256: sha256(before + added), grownFrom: sha256(before) },
    });
    await store.commit([documentOf("a", ["tide"])], [finished("/a", ["a"], Buffer.from("a"))]);
    for (const [before, added] of [
      ["a", "b"],
      ["ab", "c"],
      ["ab", "c"],
    ])
      await store.commit([documentOf(added, ["tide"])], [grown(before, added)]);
    await store.commit([], [grown("other", "d")]);
    await store.removeDocument("b");
    await store.tidy();
    expect((await store.files())[0]).toMatchObject({ status: "completed", bytes: 3, sha256: sha256("abc") });
    expect(String(await store.original(sha256("abc")))).toBe("abc");
    expect(await store.holdings("/a")).toMatchObject({ count: 2, first: { id: "a" } });
    expect(await Promise.all(["a", "b", "d"].map((id) => store.knowsAny([id])))).toEqual([true, true, false]);

    await store.commit([], [finished("/a", ["a"], Buffer.from("ab"))]);
    await store.tidy();
    expect([String(await store.original(sha256("ab"))), await store.original(sha256("abc"))]).toEqual([
      "ab",
      undefined,
    ]);
    await store.forgetFiles(["/a"]);
    await store.tidy();
    expect([await store.original(sha256("a")), await store.holdings("/a")]).toEqual([undefined, { count: 0 }]);
  });

  test("the first embedder stands unless it is replaced", async () => {
    const { store } = await start();
    const [first, second] = ["a", "b"].map((name) => ({ choice: name, space: name }));
    await store.recordEmbedder("english", first, false);
    expect(await store.recordEmbedder("english", second, false)).toEqual(first);
    await store.recordEmbedder("english", second, true);
    expect(await store.embedders()).toEqual({ english: second });
  });
}
