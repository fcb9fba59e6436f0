import { describe, expect, it } from "vitest";
import { readFile, textOf } from "./read-file.js";

describe("what a renderer hides or strikes", () => {
  it.each([
    [
      "The notice is ~~30~~ 60 days.\n\n~~Dogs are allowed.~~\n\nCats are not.",
      "The notice is 60 days.\n\nCats are not.",
    ],
    ["It is **~~30~~** <del>45</del><ins>60</ins> days <S>or so</S>.", "It is <ins>60</ins> days."],
    ["- ~~one\n  and a half~~\n- two\n1. [x] ~~three~~", "- two"],
    ["A.\n\n<!-- B.\n\n```\nC.\n```\n-->\n\nD <!-- E --> F.", "A.\n\nD F."],
    ["A %% B %% C.\n\n%%\nD.\n\n- E\n%%\n\nF.", "A C.\n\nF."],
    ["[//]: # (A.)\n[comment]: <> (B.)\n[C]: #\n\nD.", "D."],
    ["A.\n\n<div hidden>\n\nB.\n\n<div>C.</div>\n\nD.\n\n</div>\n\nE.", "A.\n\nE."],
    ['A <span style="display: none">B</span><b style="text-decoration:line-through">C</b> D.', "A D."],
    ["<style>\np { color: red }\n</style>\n<script>let a = `<b>`;</script>\n\nA.", "A."],
    ["<p hidden>A.\n\nB.", "B."],
  ])("is left out of %j", async (source, text) => expect(await textOf("a.md", source)).toBe(text));

  it.each([
    "Write `<!-- a -->`, `` `~~b~~` `` or `%% c %%`.",
    "```html\n<!-- a -->\n| a | b |\n|---|---|\n- [ ] c\n```\n\n    ~~d~~",
    "- item\n\n  ~~~\n  <del>a</del>\n  ~~~",
    "From ~5 to ~10, a ~~ b ~~ c, and \\~~d\\~~.",
    "It rose 5%% and then 6%%. A lone %% stays.\n\nAs does %% this.",
    "The <s> token opens a text, and <!-- a comment.",
    "See [the *survey*][1]  \nand [this](https://a.example/~~a~~).\n\n\n[1]: https://a.example/#top",
    '<details style="color: red"><summary>A</summary>\n\nB | C\n\n</details>',
  ])("is not in %j, which stays as typed", async (source) => expect(await textOf("a.md", source)).toBe(source));

  it("gives no title", async () => {
    expect((await readFile("a.md", "<!--\n# Draft\n-->\n# Lease")).documents[0].title).toBe("Lease");
  });

  it("is told of when a comment swallows the rest", async () => {
    expect(await readFile("a.md", "A.\n\n<!-- B.\n\nC.")).toMatchObject({
      documents: [{ text: "A.\n" }],
      notices: [expect.stringContaining("never closed")],
    });
  });
});

it.each([
  [
    "Depots:\n| **Depot** | Staff | Note |\n|:--|--:|---|\n| North | ~~8~~ 9 | a \\| b<br>c |\n| ~~South~~ | | [map](https://a.example) |\n# Next",
    "Depots:\n\nDepot: North; Staff: 9; Note: a | b c\n\nNote: [map](https://a.example)\n\n# Next",
  ],
  ["> A | B\n> --|--\n> ~~1 | 2~~ | 3\n> Source: us", "A: ~~1; B: 2~~; 3\n\nSource: us"],
  ["| A | B |\n|---|---|\n| ~~1~~ | <!-- 2 --> |\n| <!-- 3 --> | 4 |", "B: 4"],
  [
    '<table>\n<tr><th>A</th><th>B</th></tr>\n\n<tr><td><s>1</s></td><td><a href="https://a.example">2</a></td></tr>\n</table>\nC.',
    "B: [2](https://a.example)\n\nC.",
  ],
  ["- [ ] passed\n  1. [X] failed\n\n[x] is no box.", "- ☐ passed\n  1. ☒ failed\n\n[x] is no box."],
])("writes the rows and boxes of %j", async (source, text) => expect(await textOf("a.md", source)).toBe(text));

describe("front matter that is not ours", () => {
  it.each([
    ["---\ndate: {{date}}\ntier: A\n---\nText.", { tier: "A" }, "a.md, line 2: date {"],
    ["---\nid: 1\ntier: gold\n---\nText.", { id: "1", tier: null }, 'a.md, line 3: tier "gold"'],
    ["---\nurl: /about/\n---\nText.", { url: null }, "names no site"],
    ["\n---\nid: 1\ntitle: Tides: a study\ntier: A\n---\nText.", { id: "1", title: "a", tier: "A" }, "Line 4 of"],
    ["---\ntier: A\ntier: B\nauthor: *me\n---\nText.", { tier: "A" }, "Line 3 of the front matter"],
    ["---\ntitle: T\nText.", { title: "T" }, "never closed"],
    ['+++\ntitle = "T"\n\n[params]\nx = 1\n+++\nText.', { title: "a" }, "TOML"],
  ])("is passed by in %j", async (source, fields, notice) => {
    expect(await readFile("a.md", source)).toMatchObject({
      documents: [{ ...fields, text: "Text.\n" }],
      notices: [expect.stringContaining(notice)],
    });
  });

  it("is not closed by a horizontal rule further down", async () => {
    expect(await textOf("a.md", "---\ntitle: T\n\n# Tides\n\nThey rise.\n\n---\n\nThey fall.")).toBe(
      "# Tides\n\nThey rise.\n\n---\n\nThey fall.",
    );
  });
});

it.each([
  ["nested too deeply", `${"> ".repeat(200)}<!-- a -->`],
  ["too much markup", `| ${"a".repeat(100_000)} |\n|---|\n${"| 1 |\n".repeat(10_000)}`],
])("refuses Markdown that is %s", (reason, source) => expect(readFile("a.md", source)).rejects.toThrow(reason));

it.each([
  [
    "a.tex",
    "% A.\nUp 5\\% in \\sout{30} 60 days.% B.\n\\begin{comment}\nC.\n\\end{comment}\\url{a%20b}\n\\begin{verbatim}\n% D\n\\end{verbatim}",
    "Up 5\\% in 60 days.\n\\url{a%20b}\n\\begin{verbatim}\n% D\n\\end{verbatim}",
  ],
  [
    "a.rst",
    ".. A.\n\n   B.\nC.\n\n..\n   D.\n.. note:: E.\n.. _f: g\n.. [1] H.",
    "C.\n\n.. note:: E.\n.. _f: g\n.. [1] H.",
  ],
  ["a.adoc", "// A.\nB.\n////\nC.\n////\n----\n// D\n----", "B.\n----\n// D\n----"],
  [
    "a.org",
    "#+title: A\n# B.\n#+BEGIN_COMMENT\nC.\n#+END_COMMENT\n#+begin_src sh\n# D\n#+end_src",
    "#+title: A\n#+begin_src sh\n# D\n#+end_src",
  ],
  ["a.txt", "% A.\n# B.", "% A.\n# B."],
])("reads %s without its comments", async (name, source, text) => expect(await textOf(name, source)).toBe(text));

it.each([
  ["50 &micro;g, R&amp;D, 10<sup>6</sup>, `&ge;`, &lt;b&gt; ~~&ge;~~", "50 µg, R&D, 10^6, `&ge;`, &lt;b&gt;"],
  ['50 <font face="Symbol">m</font>g', "50 µg"],
  ["| Site | Rain | |\n|-|-|-|\n| | min | max |\n| Oslo | 1 | 2 |", "Site: Oslo; Rain / min: 1; Rain / max: 2"],
  ["| Sample | Mass |\n|-|-|\n| | g |\n| A | 1.2 |", "Sample: A; Mass (g): 1.2"],
  ["| | |\n|-|-|\n| **Depot** | **Buses** |\n| North | 12 |", "Depot: North; Buses: 12"],
  ["| Check | Done |\n|-|-|\n| Brakes | [ ] |", "Check: Brakes; Done: ☐"],
])("reads the signs and headers of %j", async (source, text) => expect(await textOf("a.md", source)).toBe(text));
