const LAYERS = ["cli|server", "workflows", "handlers", "lib", "schemas"];

/** The only files that may import each vendor's package. */
const ADAPTERS = {
  "@langchain": "^workflows/",
  libsql: "^lib/storage/sqlite\\.ts$",
  "onnxruntime-(node|web)": "^lib/models/",
  "wink-": "^lib/engines/local/grammar\\.ts$",
  handlebars: "^lib/(reports/templates|templates/template-files)\\.ts$",
  "@anthropic-ai": "^lib/chat/claude(-client)?\\.ts$",
  "@tavily": "^lib/sources/web/tavily\\.ts$",
  "pdfjs-dist": "^lib/documents/pdf/",
  "gpt-tokenizer": "^lib/library/token-chunks\\.ts$",
  yargs: "^cli/",
  ssh2: "^lib/network/devices/",
  hyparquet: "^lib/network/suzieq/",
  "(@?hono|@modelcontextprotocol|busboy|preact)": "^server/",
  "pg/": "^lib/storage/postgres\\.ts$",
  "graphile-worker": "^lib/jobs/postgres/",
};

const rule = (name, from, to) => ({ name, severity: "error", from, to });

module.exports = {
  forbidden: [
    ...LAYERS.slice(1).map((layer, index) =>
      rule(
        `${layer}-imports-downward`,
        { path: `^(${layer})/` },
        { path: `^(${LAYERS.slice(0, index + 1).join("|")})/|^index\\.ts$` },
      ),
    ),
    ...Object.entries(ADAPTERS).map(([vendor, adapter]) =>
      rule("vendor-through-its-adapter", { pathNot: adapter }, { path: `^node_modules/(@types/)?${vendor}` }),
    ),
    rule(
      "workflows-stay-apart",
      { path: "^(workflows|handlers)/([^/]+)/" },
      { path: "^(workflows|handlers)/[^/]+/", pathNot: "^(workflows|handlers)/$2/" },
    ),
    rule(
      "rules-are-pure",
      { path: "^lib/(claims|evidence)/" },
      { pathNot: "^(schemas/|lib/(claims|evidence|rules|text)/|lib/(hash|lists)\\.ts$)" },
    ),
    // Those two folders apply the current version, on which no other version may depend.
    rule(
      "versioned-rules-are-pure",
      { path: "^lib/rules/" },
      { pathNot: "^(schemas/|lib/(rules|text)/|lib/lists\\.ts$|lib/sources/(domains\\.ts|data/shared-hosts\\.json)$)" },
    ),
    // A command's code is imported late by its definition, and takes only the flags' type from it.
    rule("no-cycle", {}, { circular: true, viaOnly: { dependencyTypesNot: ["dynamic-import"] } }),
    rule(
      "diagnosis-and-inspection-only-read",
      { path: "^(workflows|handlers|lib)/network/(diagnos|inspect)" },
      { path: "^lib/network/writes/", reachable: true },
    ),
    // These send whatever they are given.
    rule(
      "raw-access-is-for-tools-and-writes",
      { pathNot: "^lib/network/(devices|netbox|suzieq|writes)/" },
      { path: "^lib/network/(devices/(connection|ssh-login|netconf-session)|netbox/netbox-client|rest-request)\\.ts$" },
    ),
    rule("resolvable", {}, { couldNotResolve: true }),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      conditionNames: ["import", "require", "node", "default", "types"],
    },
  },
};
