import { expect, test } from "vitest";
import { Progress } from "../../cli/output/progress.js";
import { firstDay, resolveSettings } from "../../lib/platform/settings/resolve-settings.js";
import { configFileLayer, environmentLayer, readEnvironment } from "../../lib/platform/settings/settings-layers.js";
import { resolveTaskId } from "../../lib/runs/task-id.js";
import { scratch } from "../support/scratch.js";

const given = (values) => resolveSettings([{ origin: "the test", values }]);

test("flags beat variables, which beat .env, which beats the file", async () => {
  const folder = scratch({
    "research.config.yaml":
      "\uFEFFdepth: deep\r\nrisk: high\r\ntier: A\r\nlang: ja\r\nno_models: true\r\ntermination:\r\n  watched_claims: 5\r\n",
    ".env": "RESEARCH_RISK=low\nRESEARCH_TIER=C\nRESEARCH_TERMINATION_PARTIAL_COVERAGE=0.4\n",
  });
  const env = await readEnvironment(folder, {
    RESEARCH_TIER: "D",
    RESEARCH_LANG: "zh",
    RESEARCH_OFFLINE: "1",
    RESEARCH_SOURCES: "a, b",
  });
  const settings = resolveSettings([
    await configFileLayer(folder),
    environmentLayer(env),
    { origin: "flags", values: { lang: "en", require_models: true } },
  ]);
  expect(settings).toMatchObject({
    depth: "deep",
    risk: "low",
    tier: "D",
    lang: "en",
    offline: true,
    sources: ["a", "b"],
    no_models: false,
  });
  expect(settings.termination).toMatchObject({ watched_claims: 5, partial_coverage: 0.4, complete_coverage: 0.75 });
});

test.each([
  [{ dpeth: "quick" }, 'Unknown setting "dpeth" in the test', '"depth"'],
  [{ termination: { watched: 3 } }, '"termination.watched"', '"watched_claims"'],
  [{ depth: "huge" }, "one of quick, standard, deep", ""],
  [{ max_time: "soon" }, "a duration such as 90s", ""],
  [{ max_searches: "0" }, "must be >= 1", ""],
  [{ since: "2024-05-01", until: "2024-04-01" }, "is after --until", ""],
  [{ no_models: true, require_models: true }, "exclude each other", ""],
])("%j is refused", (values, message, hint) => {
  expect(() => given(values)).toThrow(
    expect.objectContaining({ message: expect.stringContaining(message), hint: expect.stringContaining(hint) }),
  );
});

test("a period is counted back from the as-of date", () => {
  expect(firstDay(given({ since: "7d" }).since, "2024-03-05")).toBe("2024-02-27");
});

test("a task id is a name, with the date filled in", () => {
  expect(resolveTaskId("news-{date}", "2024-03-05")).toBe("news-2024-03-05");
  expect(resolveTaskId(undefined, "2024-03-05")).toMatch(/^2024-03-05-\w{8}$/);
  for (const id of ["", ".", "..", "a/b", "a\\b", "/tmp", "-x", "a\n", "x".repeat(81)])
    expect(() => resolveTaskId(id, "")).toThrow("cannot be a task id");
});

test("a provisional answer is shown by its first line, when that changes, and not when quiet", () => {
  const shown = (quiet) => {
    let text = "";
    const progress = new Progress({ write: (more) => (text += more) }, quiet);
    for (const answer of ["Yes.\nOne quote", "Yes.\nAnother", "No.\nA third"])
      progress.show({ type: "provisional", answer });
    return text;
  };
  expect([shown(false), shown(true)]).toEqual(["  Provisional answer: Yes.\n  Provisional answer: No.\n", ""]);
});

test("a download is a live bar on a terminal and a few lines elsewhere, and a notice cannot steer the terminal", () => {
  const shown = (isTTY) => {
    let text = "";
    const progress = new Progress({ isTTY, write: (more) => (text += more) }, false);
    for (let megabytes = 0; megabytes <= 100; megabytes++)
      progress.show({
        type: "download",
        model: "m",
        file: "f",
        received_bytes: megabytes << 20,
        total_bytes: 100 << 20,
      });
    progress.show({ type: "notice", message: "a\u001b]0;title\u0007b" });
    return text;
  };
  expect(shown(true)).toContain(`${"█".repeat(12)}${"░".repeat(12)} 50/100 MB`);
  expect(shown(false).split("\n")).toEqual([
    ...[0, 25, 50, 75, 100].map((done) => `  Downloading m f: ${done}/100 MB`),
    "Note: a ]0;title b",
    "",
  ]);
});
