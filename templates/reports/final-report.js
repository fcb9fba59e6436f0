// The page reads and filters by status without this script, which adds the text search and the citation panel.
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const cardOf = (label) => document.getElementById(label.toLowerCase());

function offerPanel(panel) {
  document.addEventListener("click", (event) => {
    if (event.target === panel || event.target.closest("dialog :is(button, a[href^='#'])")) panel.close();
    const link = event.target.closest("a[data-cite]");
    const card = link && cardOf(link.dataset.cite)?.cloneNode(true);
    if (!card || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    card.removeAttribute("id");
    for (const context of all("details", card)) context.open = true;
    panel.lastElementChild.replaceChildren(card);
    panel.setAttribute("aria-label", link.dataset.cite);
    panel.showModal();
    panel.scrollTop = 0;
  });
}

const folded = (text) => text.normalize("NFKC").toLowerCase();
const searchable = new Map();

/** An item's words, without the contexts: a match that the reader cannot see would look like a fault. */
function wordsOf(item) {
  if (!searchable.has(item)) {
    const copy = item.cloneNode(true);
    for (const context of all("details", copy)) context.remove();
    searchable.set(item, folded(copy.textContent));
  }
  return searchable.get(item);
}

function offerSearch(filter) {
  const [search, count] = [filter.querySelector("[type=search]"), filter.querySelector("output")];
  const items = all(".detail :is(li, tr, article)[data-statuses]");
  const groups = all(".detail :is(section, div)[data-statuses]");
  search.hidden = false;
  filter.addEventListener("input", () => {
    const status = filter.querySelector(":checked").value;
    const words = folded(search.value).split(/\s+/).filter(Boolean);
    const fits = (item) => {
      const cards = item.dataset.claims?.split(" ").flatMap((label) => cardOf(label) ?? []) ?? [];
      const found = (word) => [item, ...cards].some((part) => wordsOf(part).includes(word));
      return item.dataset.statuses.includes(status) && words.every(found);
    };
    const shown = new Set(items.filter(fits));
    for (const item of items) item.classList.toggle("unmatched", !shown.has(item));
    for (const group of groups)
      group.classList.toggle("unmatched", !all("[data-statuses]", group).some((item) => shown.has(item)));
    const claims = [...shown].filter((item) => item.matches(".claim")).length;
    count.value = status || words.length > 0 ? count.dataset.phrase.replace("%n", claims) : "";
    if (filter.parentElement.getBoundingClientRect().top < 0) filter.parentElement.scrollIntoView();
  });
}

for (const panel of all("dialog")) offerPanel(panel);
for (const filter of all(".filter")) offerSearch(filter);
