import type { Definition } from "./definition.js";
import { MODEL_OPTIONS, ROLE_OPTIONS, text } from "./options.js";

export const MCP = {
  usage: "mcp",
  describe: "Offer research, verify, table, library search and ask to an MCP client, over stdio",
  options: {
    source: { ...text("A default source. A caller may also name any file or folder inside these paths"), array: true },
    library: text("The library that is used when a call names none (default: default)"),
    out: text("Where runs are kept (default: _outputs/research, or runs in the data folder if that cannot be)"),
    ...MODEL_OPTIONS,
    ...ROLE_OPTIONS,
  },
} satisfies Definition;
