import { expect, test } from "vitest";
import { keepsDefaults, sourcesOf } from "../../server/page/app/start/chosen-sources.js";

const offered = (source, kind, chosen = "default") => ({ source, kind, chosen });
const info = {
  sources: [
    offered("library:default", "library"),
    offered("library:other", "library", null),
    offered("wikipedia", "service"),
    offered("arxiv", "service"),
  ],
};
const formWith = (changes) => ({ task: "research", picks: {}, pages: "", rows: "subjects", ...changes });

test("research with the defaults names no source", () => {
  expect(keepsDefaults(formWith({ picks: { "library:default": true } }), info)).toBe(true);
});

test.for([
  [{ task: "answer" }, ["library:default"]],
  [{ task: "check" }, ["library:default"]],
  [{ task: "table" }, ["library:default"]],
  [{ picks: { arxiv: false } }, ["library:default"]],
  [{ picks: { "library:other": true } }, ["library:default", "library:other"]],
  [{ pages: "https://a.example/" }, ["library:default", "https://a.example/"]],
  [{ picks: { arxiv: false, wikipedia: true } }, ["library:default", "wikipedia"]],
  [{ picks: { "library:default": false } }, ["wikipedia", "arxiv"]],
])("beside a library, a request names only a service that was ticked by hand: %j", ([changes, named]) => {
  expect([keepsDefaults(formWith(changes), info), sourcesOf(formWith(changes), info)]).toEqual([false, named]);
});
