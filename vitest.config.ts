import { defineConfig } from "vitest/config";

const shared = {
  setupFiles: ["tests/support/environment.ts"],
  // Loading the product takes over a second, so a process keeps it for all the files that it runs.
  isolate: false,
  unstubEnvs: true,
  testTimeout: Number(process.env.FUZZ_TIMES) > 1 ? 0 : 120_000,
  hookTimeout: 900_000,
  // A poll returns as soon as it holds, so a long limit costs nothing, and the default second is too short for a busy machine.
  expect: { poll: { timeout: 60_000 } },
};
const withModels = { ...shared, globalSetup: ["tests/support/fetch-models.ts"] };

/** Tests that start many processes or read much with the models. They are kept out of `npm test`, so that it stays under five minutes. */
const SLOW = [
  "tests/slow/*.test.ts",
  "tests/ask/{command,local-engine,reading}.test.ts",
  "tests/cli/{bad-input,doctor,eval-stance}.test.ts",
  "tests/documents/document-reader.test.ts",
  "tests/models/{download,english-models,lifetime,model-folders,score-cache}.test.ts",
  "tests/research/{answers,examples,failures,field-cases,office-folder}.test.ts",
  "tests/llm/{field-cases,web-run}.test.ts",
  "tests/written/planted.test.ts",
  "tests/verify/{part-for-whole,verify-run}.test.ts",
  "tests/table/table-run.test.ts",
  "tests/server/*.test.ts",
  "tests/stored/*.test.ts",
  "tests/sources/own-output.test.ts",
  "tests/schedule/outages.test.ts",
];

export default defineConfig({
  test: {
    maxWorkers: "100%",
    projects: [
      {
        test: {
          ...withModels,
          name: "default",
          include: ["tests/**/*.test.ts"],
          exclude: [
            ...SLOW,
            "tests/all-models/**",
            "tests/llama/**",
            "tests/postgres/**",
            "tests/lab/**",
            "tests/install/**",
          ],
        },
      },
      { test: { ...withModels, name: "slow", include: SLOW } },
      {
        test: {
          ...shared,
          name: "postgres",
          include: ["tests/postgres/*.test.ts"],
          globalSetup: [...withModels.globalSetup, "tests/support/postgres-server.ts"],
        },
      },
      { test: { ...withModels, name: "install", include: ["tests/install/*.test.ts"] } },
      { test: { ...shared, name: "lab", include: ["tests/lab/*.test.ts"] } },
      { test: { ...shared, name: "llama", include: ["tests/llama/*.test.ts"], testTimeout: 1_800_000 } },
      { test: { ...shared, name: "models", include: ["tests/all-models/*.test.ts"], fileParallelism: false } },
    ],
  },
});
