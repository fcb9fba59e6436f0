const LAYERS = ["cli|server", "workflows", "handlers", "lib", "schemas"];

/** The floors of lib/, from the top. The two that share a floor do not import each other. */
const FLOORS = [
  "network",
  "jobs",
  "results",
  "engines",
  "retrieval",
  "runs",
  "documents|models",
  "rules",
  "text",
  "platform",
];

/** The only files that may import each vendor's package. */
const ADAPTERS = {
  "@langchain": "^workflows/",
  libsql: "^lib/platform/storage/sqlite\\.ts$",
  "onnxruntime-(node|web)": "^lib/models/",
  "wink-": "^lib/text/wording/grammar\\.ts$",
  handlebars: "^lib/platform/templates/template-files\\.ts$",
  "@anthropic-ai": "^lib/models/chat/claude-(api|client)\\.ts$",
  "@tavily": "^lib/retrieval/services/tavily-api\\.ts$",
  "pdfjs-dist": "^lib/documents/formats/pdf/",
  "gpt-tokenizer": "^lib/retrieval/library/token-chunks\\.ts$",
  "docx/": "^lib/results/exports/word/",
  "(pdfmake|fontkit)": "^lib/results/exports/pdf/",
  yargs: "^cli/",
  ssh2: "^lib/network/devices/",
  hyparquet: "^lib/network/suzieq/",
  "(@?hono|@modelcontextprotocol|busboy|preact)": "^server/",
  "pg/": "^lib/platform/storage/postgres\\.ts$",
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
    ...FLOORS.map((floor, index) =>
      rule(
        "floors-import-downward",
        { path: `^lib/(${floor})/` },
        { path: `^lib/(${FLOORS.slice(0, index + 1).join("|")})/`, pathNot: "^lib/$1/" },
      ),
    ),
    rule("lib-holds-only-floors", {}, { path: "^lib/", pathNot: `^lib/(${FLOORS.join("|")})/` }),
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
      { path: "^lib/rules/" },
      { pathNot: "^(schemas/|lib/(rules|text)/|lib/platform/(hash|lists)\\.ts$)|node_modules/tldts/" },
    ),
    // The other folders of the rules apply the current version, on which no other version may depend.
    rule("versions-stand-alone", { path: "^lib/rules/versions/" }, { path: "^lib/rules/(?!versions/)" }),
    rule("no-cycle", {}, { circular: true }),
    rule(
      "diagnosis-and-inspection-only-read",
      { path: "^(workflows|handlers|lib)/network/(diagnos|inspect)" },
      { path: "^lib/network/writes/", reachable: true },
    ),
    // These send whatever they are given.
    rule(
      "raw-access-is-for-tools-and-writes",
      { pathNot: "^lib/network/(devices|netbox|suzieq|writes)/" },
      {
        path: "^lib/network/(devices/(connection|ssh-login|netconf-session)|netbox/netbox-client|tools/rest-request)\\.ts$",
      },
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
