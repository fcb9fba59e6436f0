import { articles, research } from "./runs.js";

/** Markup of every kind that a report or an export could take for its own. */
export const MARKUP = {
  goal: "Does the Tarn ferry reduce commuting time? </title><img src=goal.png> [C77](#c77)",
  title: '</script><script>document.title="title"</script> | ![t](title.png) **bold**',
  publisher: '<a data-cite="C88">Post</a> &amp; [x](javascript:x)',
  url: 'https://outlet-1.example/a")<img/src=url.png>|x',
  quote: "The Tarn ferry reduces commuting time <i>by *ten* minutes</i>.",
  before: "🚢🚢 <style>body{display:none}</style> is painted on the hull.",
};

export function markedUpRun() {
  const { goal, title, publisher, url, quote, before } = MARKUP;
  const documents = articles(
    { title, publisher, url, text: `${before} ${quote} It sails </mark></details> hourly.` },
    { url: "javascript:alert(1)", title: "=1+1", text: "Timings show that the Tarn ferry reduces commuting time." },
  );
  const settings = { no_models: true, depth: "quick" };
  return research({ goal, hypotheses: ["The Tarn ferry reduces commuting time."] }, documents, settings);
}
