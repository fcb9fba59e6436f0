// Plants sentences in written reports: npm run bench:sentences -- [--no-models] [--set tuning|held-out|fresh]...

import { parseArgs } from "node:util";
import { groupBy } from "../../lib/platform/lists.js";
import { plant, readCases } from "./plant.js";

const { values } = parseArgs({
  options: {
    "no-models": { type: "boolean", default: false },
    set: { type: "string", multiple: true, default: ["held-out"] },
  },
});
for (const set of values.set) {
  const results = await plant(readCases(set), { no_models: values["no-models"] });
  for (const { kind, sentence, quotes, cause } of results.filter(({ isRight }) => !isRight))
    console.log(`${kind}: ${sentence}\n  ${quotes.map(({ text }) => text).join(" ")}${cause ? `\n  It ${cause}` : ""}`);
  const faulty = results.filter(({ kind }) => kind !== "faithful");
  for (const [kind, own] of [...groupBy(results, ({ kind }) => kind), ["all faulty", faulty]]) {
    const wrong = own.filter(({ isRight }) => !isRight).length;
    console.log(
      `${set}, ${kind}: ${wrong} of ${own.length} ${kind === "faithful" ? "were replaced" : "reached the report"}`,
    );
  }
}
