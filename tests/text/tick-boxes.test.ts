import { expect, test } from "vitest";
import { withoutUnticked } from "../../lib/text/tick-boxes.js";

test.each([
  ["☐ The pier is sound. It needs no work.\n☒ The pier is unsafe.", "☒ The pier is unsafe."],
  ["- ☐ Paint the pier", ""],
  ["The pier is sound ☐", ""],
  ["Lifebuoys fitted: ☐ Yes ☒ No", "Lifebuoys fitted: ☒ No"],
  ["Lifebuoys fitted: Yes ☐ No ☒", "Lifebuoys fitted: No ☒"],
  ["Check: Lifebuoys are fitted; Done: ☐", ""],
  ["Check: Lifebuoys; Passed: ☐; Failed: ☒", "Check: Lifebuoys; ; Failed: ☒"],
  ["☐; Passed; ☒; Failed", "; ; ☒; Failed"],
  ["浮き輪：☐ あり ☒ なし", "浮き輪：☒ なし"],
])("%j says only %j", (text, said) => {
  expect(withoutUnticked(text)).toHaveLength(text.length);
  expect(withoutUnticked(text).replace(/\s+/g, " ").replace("： ", "：").trim()).toBe(said);
});
