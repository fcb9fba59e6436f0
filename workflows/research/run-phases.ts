import { withinBudget } from "../../lib/engines/divide-cap.js";
import { isQuickRun } from "../../lib/engines/llm/quick-run.js";
import { localEngine } from "../../lib/engines/local/local-engine.js";
import { runEngine } from "../../lib/engines/run-engine.js";
import { sentenceCheck } from "../../lib/engines/written/check-sentence.js";
import { sentenceEntailers } from "../../lib/engines/written/entailers.js";
import type { JournalStore } from "../../lib/platform/runtime/journal-store.js";
import { Purse } from "../../lib/platform/runtime/purse.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { effectEvent } from "../../lib/results/debug/effect-event.js";
import type { Templates } from "../../lib/results/reports/templates.js";
import { filtersOf } from "../../lib/retrieval/search/filters.js";
import type { KeptSources } from "../../lib/retrieval/sources/kept-sources.js";
import { limitsFor } from "../../lib/runs/budget.js";
import { Decisions } from "../../lib/runs/decisions.js";
import { Journal } from "../../lib/runs/journal.js";
import { recordKeptTexts } from "../../lib/runs/kept-texts.js";
import type { Lease } from "../../lib/runs/lease.js";
import { NotingWriter } from "../../lib/runs/noting-writer.js";
import type { RunHeader } from "../../lib/runs/run-header.js";
import { type ListedSource, SourceShelf } from "../../lib/runs/source-shelf.js";
import { portableHeader } from "../../lib/runs/without-paths.js";
import type { Adapters } from "./adapters.js";
import { runResearchGraph } from "./graph.js";
import { type RunSetup, SETUP_NOTE } from "./run-setup.js";

const CHECKING = ["embedder", "reranker", "entailer"] as const;

interface Parts extends Pick<Adapters, "source" | "models" | "roles"> {
  setup: RunSetup;
  templates: Templates;
  store: JournalStore;
  lease?: Lease;
  kept?: KeptSources | undefined;
}

/** The phases over one journal, live or replayed. */
export async function runPhases(folder: string, header: RunHeader, parts: Parts, runtime: Runtime) {
  const { signal, emit, purse = new Purse() } = runtime;
  const { setup, source, models, roles, templates, store, lease } = parts;
  const settings = withinBudget(runtime.settings, setup.service_budget);
  let isUnderWay = false;
  const journal = await Journal.open(store, header, signal, (effect) => {
    // Where a chat model reads, the local ones load only now, so that they do not slow the start.
    if (effect.kind === "search" && !isUnderWay) for (const role of CHECKING) models?.expect?.(role);
    isUnderWay ||= effect.kind === "search";
    if (effect.kind !== "clock") emit(effectEvent(effect, settings.prices));
  });
  if (parts.kept) await recordKeptTexts(journal, parts.kept.documents);
  const startedAt = await journal.clock("start");
  await journal.note(SETUP_NOTE, setup);
  await purse.keepIn(journal);
  const asOf = settings.until ?? startedAt.slice(0, 10);
  const shelf = new SourceShelf(settings, setup.default_tier_rules);
  shelf.restore((journal.sealed?.shelf ?? []) as ListedSource[]);
  const entailers = sentenceEntailers(models, runtime);
  await runResearchGraph({
    header: portableHeader(header),
    settings,
    limits: limitsFor(settings.depth),
    startedAt,
    asOf,
    filters: filtersOf(settings, asOf),
    source,
    shelf,
    decisions: new Decisions(shelf, journal.sealed?.decisions),
    storedSource: shelf.get,
    engine: runEngine({
      local: localEngine(shelf.get, models),
      roles,
      journal,
      lookup: shelf.get,
      checkSentence: sentenceCheck(shelf.get, (words) => entailers.entailerFor(words, setup.language)),
      run: {
        asOf,
        isQuick: isQuickRun(header, settings, setup.source_language),
        constraints: settings.constraints,
        reportLanguage: setup.language,
        sourceLanguage: setup.source_language,
      },
    }),
    journal,
    purse,
    artifacts: new NotingWriter(folder, journal, lease && { beforeWrite: lease.assertHeld }),
    templates,
    emit,
  }).finally(entailers.close);
}
