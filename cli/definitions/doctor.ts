import type { Definition } from "./definition.js";
import { flag, MODEL_OPTIONS, OUT_OPTION, OUTPUT_OPTIONS, ROLE_OPTIONS, texts } from "./options.js";

export const DOCTOR = {
  usage: "doctor",
  describe: "Say what is set up, what is missing and how to fix it",
  options: {
    online: {
      ...flag("Also check that the engine and the search services answer; no key is sent"),
      conflicts: "offline",
    },
    source: texts("A search service or library:NAME that must work"),
    ...MODEL_OPTIONS,
    ...ROLE_OPTIONS,
    ...OUT_OPTION,
    ...OUTPUT_OPTIONS,
  },
} satisfies Definition;
