import { expect, test } from "vitest";
import { JSON_ARTIFACTS, LINE_ARTIFACTS } from "../schemas/artifacts.js";
import { BatchSummary } from "../schemas/batch.js";
import { ResearchEvent } from "../schemas/events.js";
import { StoredAnswer } from "../schemas/jobs.js";
import { Settings } from "../schemas/settings.js";

const SCHEMAS = {
  ...JSON_ARTIFACTS,
  ...LINE_ARTIFACTS,
  settings: Settings,
  events: ResearchEvent,
  batch_summary: BatchSummary,
  answer: StoredAnswer,
};

test.each(Object.entries(SCHEMAS))(
  "schemas/json holds the current schema of %s (npm run generate rewrites it)",
  async (name, schema) => {
    const document = { $schema: "http://json-schema.org/draft-07/schema#", title: name, ...schema };
    await expect(`${JSON.stringify(document, null, 2)}\n`).toMatchFileSnapshot(
      `../schemas/json/${name.split(".")[0]}.schema.json`,
    );
  },
);
