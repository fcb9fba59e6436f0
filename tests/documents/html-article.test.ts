import { expect, it } from "vitest";
import { readFile, textOf } from "./read-file.js";

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const sentences = (subject, count) =>
  times(
    count,
    (at) => `The ${subject} was surveyed on day ${at}, and its silt had risen, as the pilots had long said it would.`,
  );
const paragraphs = (texts) => texts.map((text) => `<p>${text}</p>`).join("");
const MENU = `<ul>${times(30, (at) => `<li><a href="/${at}">Another story, number ${at}</a></li>`).join("")}</ul>`;
const HEADLINE = "<h1>Silt rises</h1>";
const site = (content) => `<!doctype html><title>Silt rises</title><script></script><div>${MENU}</div>${content}`;
const read = async (content) => (await textOf("a.html", site(content))).split("\n\n");
const [BASIN, QUAY] = [sentences("basin", 4), sentences("quay", 2)];

it("joins the parts of an article that advertisements divide", async () => {
  const part = (texts) => `<div class="row"><div class="text">${paragraphs(texts)}</div></div>`;
  expect(await read(`${HEADLINE}${part(QUAY)}<div>Advertisement</div>${part(BASIN)}`)).toEqual([...QUAY, ...BASIN]);
});

it.each(["sidebar", "share-enabled", "has-comments", "gallery"])("keeps a body of the class %s", async (name) => {
  expect(await read(`${HEADLINE}<div class="${name}">${paragraphs(BASIN)}</div>`)).toEqual(BASIN);
});

it("prefers a short article to a long thread with no telling names", async () => {
  const comment = (at) =>
    `<div><div><a href="/u${at}">Reader ${at}</a></div>${paragraphs(sentences(`buoy ${at}`, 3))}</div>`;
  expect(await read(`<div>${HEADLINE}${paragraphs(QUAY)}</div><div>${times(8, comment).join("")}</div>`)).toEqual(QUAY);
});

it("stops before the next story of an endless page", async () => {
  const story = (headline, texts) => `<article>${headline}<div class="text">${paragraphs(texts)}</div></article>`;
  expect(await read(story(HEADLINE, BASIN) + story("<h1>Next</h1>", sentences("lock", 5)))).toEqual(BASIN);
});

it("keeps every item of a ranking", async () => {
  const item = (at) =>
    `<div class="item"><h2><a href="/b${at}">Boat ${at}</a></h2>${paragraphs(sentences(`boat ${at}`, 2))}</div>`;
  expect(await read(`<div>${HEADLINE}${paragraphs(QUAY)}${times(5, item).join("")}</div>`)).toEqual([
    ...QUAY,
    ...times(5, (at) => [`## Boat ${at}`, ...sentences(`boat ${at}`, 2)]).flat(),
  ]);
});

it("keeps an article's tables, lists and quotations, up to its end", async () => {
  const rest = `<div class="social-embed"><blockquote>Dredge it</blockquote></div><ol><li>North<li>South</ol>
    <figure><figcaption>Depths</figcaption><table><tr><th>Port<th>m<tr><td>North<td>4</table></figure>`;
  expect(await read(`${HEADLINE}<div>${paragraphs(BASIN)}${rest}</div>`)).toEqual([
    ...BASIN,
    "Dredge it",
    "1. North\n2. South",
    "Depths",
    "Port: North; m: 4",
  ]);
});

it("reads a page that hides all of itself until its script has run", async () => {
  expect(await read(`<style>#app{display:none}</style><div id="app">${HEADLINE}${paragraphs(BASIN)}</div>`)).toEqual(
    BASIN,
  );
});

it("tells when most of the text is hidden", async () => {
  const html = site(`${HEADLINE}<div>${paragraphs(QUAY)}<div hidden>${paragraphs(sentences("lock", 9))}</div></div>`);
  const { documents, notices } = await readFile("a.html", html);
  expect(documents[0].text).not.toContain("lock");
  expect(notices).toEqual(["a.html: Most of its text is hidden, and that part was left out."]);
});
