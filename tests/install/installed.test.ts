import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import ts from "typescript";
import { beforeAll, describe, expect, test } from "vitest";
import { packagePath, VERSION } from "../../lib/platform/package-files.js";
import { pdfFile, text } from "../documents/pdf-files.js";
import { docx, paragraph, run as words } from "../documents/word-files.js";
import { scratch } from "../support/scratch.js";
import { filesIn, gitUrl, packedFromCheckout, projectWith, run } from "./install-package.js";

const { OTHER_NODE, INSTALL_FROM, CI } = process.env;
if (CI && !OTHER_NODE) throw new Error("Set OTHER_NODE to the program of a second version of Node.");
const NODES = [process.execPath, ...(OTHER_NODE ? [OTHER_NODE] : [])];

let project = "";
const installed = (...parts) => join(project, "node_modules/research-orchestrator", ...parts);
const program = () => join(project, "node_modules/.bin/research");

beforeAll(async () => {
  project =
    INSTALL_FROM === "git"
      ? await projectWith(await gitUrl())
      : await projectWith(await packedFromCheckout(), ["--engine-strict", "--ignore-scripts"]);
});

/** Someone with `node` first on the path, in a folder of their own, far from the project. */
function userOf(node) {
  const files = {
    "調査 földer/notes/ferry.pdf": pdfFile([text(50, 50, "The ferry to Norholm leaves at seven every morning.")]),
    "調査 földer/notes/bridge.docx": docx(paragraph(words("The harbour bridge was painted green in 2019."))),
  };
  const cwd = join(scratch(files), "調査 földer");
  const env = {
    ...process.env,
    PATH: `${dirname(node)}${delimiter}${process.env.PATH}`,
    RESEARCH_HOME: join(cwd, "home"),
    RESEARCH_API_TOKEN: "planted-api-token-0123456789",
    RESEARCH_OFFLINE: "true",
  };
  /** Node's own warnings, such as a deprecation, go to stderr, which `--json --quiet` leaves empty. */
  async function research(...args) {
    const { stdout, stderr } = await run(program(), [...args, "--json", "--quiet"], { cwd, env });
    expect(stderr).toBe("");
    return JSON.parse(stdout);
  }
  return { cwd, env, research };
}

test("the package holds every file that it needs, and no other", () => {
  const under = (...folders) =>
    folders.flatMap((folder) => filesIn(packagePath(folder)).map((name) => `${folder}/${name}`));
  const built = ["index.ts", ...under("cli", "server", "workflows", "handlers", "lib", "schemas")]
    .filter((name) => !/^(server\/page\/app|schemas\/json)\//.test(name))
    .flatMap((name) =>
      name.endsWith(".ts") ? [name.replace(/ts$/, "js"), name.replace(/ts$/, "d.ts")] : name.replace(/\.wat$/, ".wasm"),
    );
  const needed = [
    ...["CHANGELOG.md", "LICENSE", "README.md", "package.json", "dist/lib/platform/build/stamp.txt"],
    ...under("templates", "schemas/json", "examples", "docs", "dist/page"),
    ...built.map((name) => `dist/${name}`),
  ];
  const held = filesIn(installed()).filter((name) => !name.startsWith("node_modules/"));
  expect({
    missing: needed.filter((name) => !held.includes(name)),
    extra: held.filter((name) => !needed.includes(name)),
  }).toEqual({ missing: [], extra: [] });
});

test("a TypeScript project has the types, with no other package installed", () => {
  const consumer = join(project, "consumer.ts");
  writeFileSync(
    consumer,
    `import { auditRun, ResearchOrchestrator } from "research-orchestrator";
    const orchestrator = new ResearchOrchestrator({ settings: { depth: "quick" }, onEvent: (event) => event.type });
    export const ok: boolean = (await auditRun((await orchestrator.run({ goal: "Roofs" })).folder)).ok;
    // @ts-expect-error
    new ResearchOrchestrator({ settings: { depth: "bottomless" } });`,
  );
  const options = { strict: true, module: ts.ModuleKind.NodeNext, target: ts.ScriptTarget.ES2022, types: [] };
  const compiled = ts.createProgram([consumer], options);
  // skipLibCheck would pass over our own declarations too, and checking TypeBox's takes long.
  const ours = compiled
    .getSourceFiles()
    .filter(({ fileName }) => fileName === consumer || fileName.startsWith(installed()));
  expect(ours.length).toBeGreaterThan(1);
  const faults = ours.flatMap((file) => compiled.getSemanticDiagnostics(file));
  expect(faults.map(({ file, messageText }) => [file.fileName, messageText])).toEqual([]);
});

// The two Nodes work side by side, and each goes through its steps in order.
describe("from another folder", () => {
  describe.concurrent.each(NODES)("on %s", (node) => {
    const { cwd, env, research } = userOf(node);
    const step = (name, work) => test(name, { concurrent: false }, work);
    beforeAll(() => research("example"));

    step("every module loads, so none needs a package that only developers have", async () => {
      const modules = filesIn(installed("dist")).filter((name) => /^(?!page\/).*(?<!main)\.js$/.test(name));
      const script = "for (const name of process.argv.slice(1)) await import('./' + name); console.log('loaded');";
      const printed = await run(node, ["--input-type=module", "-e", script, ...modules], {
        cwd: installed("dist"),
        env,
      });
      expect(printed).toEqual({ stdout: "loaded\n", stderr: "" });
    });

    step("doctor finds that Node and the native runtime", async () => {
      const { findings } = await research("doctor", "--require-models");
      const detail = (name) => findings.find((finding) => finding.name === name).detail;
      expect(`v${detail("Node")}\n`).toBe((await run(node, ["--version"])).stdout);
      expect(detail("ONNX runtime")).toMatch(/^onnxruntime-node /);
    });

    step("the example is researched with the models, audited and replayed", async () => {
      const { folder } = await research(
        ...["--goal", "Solvane roof coating", "--focus", "Does it lower indoor temperatures?", "--depth", "quick"],
        ...["--source", "examples/roof-coating", "--task-id", "example", "--require-models"],
      );
      expect(readFileSync(join(folder, "verified_claims.jsonl"), "utf8")).toContain('"status":"VERIFIED"');
      expect(readFileSync(join(folder, "final_report.html"), "utf8")).toContain("Solvane roof coating");
      expect(await research("audit", "example")).toMatchObject({ ok: true });
      expect(await research("replay", "example")).toMatchObject({ ok: true });
    });

    step("a library takes PDF and Word files, and answers from them", async () => {
      await research("library", "add", "notes", "--require-models");
      const { answer } = await research("ask", "When does the ferry to Norholm leave?", "--require-models");
      expect(answer).toContain("seven every morning");
    });

    step("the example batch runs", async () => {
      const { totals } = await research("batch", "examples/jobs.yaml", "--no-models");
      expect(totals).toMatchObject({ jobs: 4, finished: 4 });
    });

    step("the example network is diagnosed", async () => {
      const result = await research(
        "net",
        "diagnose",
        "10.20.2.10 is unreachable",
        "--suzieq",
        "examples/network/snapshot",
      );
      expect(result.root_cause).toMatchObject({ device: "branch2", interface: "eth1" });
    });

    step("the server has its page, its OpenAPI document and its own processes", async ({ onTestFinished }) => {
      const server = spawn(program(), ["serve", "--port", "0", "--no-models", "--json"], { cwd, env });
      const closed = once(server, "close");
      onTestFinished(async () => {
        server.kill();
        await closed;
      });
      const { url } = JSON.parse((await Promise.race([once(server.stdout, "data"), closed]))[0]);
      const get = async (path, options = {}) => {
        const response = await fetch(new URL(path, url), options);
        expect([path, response.status]).toEqual([path, 200]);
        return response.text();
      };
      const assets = [...(await get("/")).matchAll(/(?:src|href)="(\.\/assets\/[^"]+)"/g)].map(([, path]) => path);
      expect(assets.map((path) => path.split(".").at(-1)).sort()).toEqual(["css", "js", "svg"]);
      for (const path of assets) await get(path);
      expect(JSON.parse(await get("/api/v1/openapi.json")).info.version).toBe(VERSION);
      const found = await get("/api/v1/agents/default/search/keyword", {
        method: "POST",
        headers: { authorization: `Bearer ${env.RESEARCH_API_TOKEN}`, "content-type": "application/json" },
        body: JSON.stringify({ query: "bridge" }),
      });
      expect(found).toContain("painted green");
    });

    step("an MCP client searches the library", async ({ onTestFinished }) => {
      const client = new Client({ name: "test", version: "1" });
      onTestFinished(() => client.close());
      await client.connect(new StdioClientTransport({ command: program(), args: ["mcp"], cwd, env, stderr: "ignore" }));
      const { content } = await client.callTool({ name: "library_search", arguments: { query: "bridge", top_k: 1 } });
      expect(content[0].text).toContain("painted green");
    });

    step("JavaScript imports the API by the package's name", async () => {
      const file = join(project, `use-${NODES.indexOf(node)}.js`);
      writeFileSync(
        file,
        `import { auditRun, ResearchOrchestrator } from "research-orchestrator";
        const settings = { sources: ["notes"], depth: "quick", no_models: true, offline: true, home: "home" };
        const { folder } = await new ResearchOrchestrator({ settings }).run({ goal: "The ferry to Norholm" });
        console.log((await auditRun(folder)).ok);`,
      );
      expect(await run(node, [file], { cwd, env })).toEqual({ stdout: "true\n", stderr: "" });
    });
  });
});

// npm leaves an optional package out when its install script fails.
describe("without onnxruntime-node", () => {
  beforeAll(() => renameSync(join(project, "node_modules/onnxruntime-node"), join(project, "left-out")));

  test.concurrent.each(NODES)("%s runs the models on WebAssembly, and says so", async (node) => {
    const { cwd, env } = userOf(node);
    const { stderr } = await run(program(), ["library", "add", "notes/bridge.docx", "--require-models"], { cwd, env });
    expect(stderr).toContain("Models run on onnxruntime-web");
  });
});
