import type { Definition } from "./definition.js";
import { MODEL_OPTIONS, OUT_OPTION, OUTPUT_OPTIONS, ROLE_OPTIONS, text } from "./options.js";

export const SERVE = {
  usage: "serve",
  describe: "Serve the web page and the HTTP API",
  options: {
    host: text("The address to listen on (default: 127.0.0.1)"),
    port: text("The port; 0 takes any that is free (default: 8420)"),
    library: text("The library that is used when a request names none (default: default)"),
    ...OUT_OPTION,
    ...MODEL_OPTIONS,
    ...ROLE_OPTIONS,
    ...OUTPUT_OPTIONS,
  },
} satisfies Definition;
