import { answerClaims, searchesForAnswer } from "../../../lib/engines/answers/answer-claims.js";
import { cellLimitsFor } from "../../../lib/engines/table/limits.js";
import type { CellWork } from "../../../lib/engines/table/rows.js";
import { narrowed, wideWindows } from "../../../lib/engines/table/wide-windows.js";
import { interleave, unique } from "../../../lib/platform/lists.js";
import { overlap } from "../../../lib/rules/evidence/judgement.js";
import type { ResearchRunContext } from "../context.js";
import { quotedByClaims } from "../quoted-sources.js";
import type { CellReader } from "./cell-work.js";

/** Whether a model that can decline to answer reads for this run. */
export const hasReader = ({ header, engine }: ResearchRunContext) =>
  engine.usesChat("judge") || header.engine.models.some(({ role }) => role === "reader");

/** The second look at a cell that no single sentence has settled. It stops at the first stretch that does. */
async function readWider(
  { agent, keep }: CellReader,
  context: ResearchRunContext,
  { question }: CellWork,
  ids: string[],
) {
  const { settings } = context;
  const read = agent.haul().readings.map(({ window }) => window);
  const windows = interleave(ids.map((id) => wideWindows(agent.lookup, question.text, id, read)));
  for (const window of windows.slice(0, cellLimitsFor(settings.depth).wide_windows)) {
    const readings = (await agent.engine.reader.read({ question, windows: [window] }))
      .flatMap((reading) => narrowed(agent.lookup, question.text, reading, read))
      .filter(({ quote }) => agent.isInSource(quote));
    const own = keep(readings.map((reading) => ({ ...reading, question: question.text })));
    if (own.length > 0) return own;
  }
  return [];
}

/** A named row's leading answer is searched for too, so that what many sources say is not given as one's. */
async function searchAndRead(reader: CellReader, { id, question }: CellWork, asOf: string) {
  const { agent, keep, passages } = reader;
  await agent.search([question.text], id, 1);
  await agent.readFor(question, passages());
  const [leader] = answerClaims(question, keep(agent.haul().readings), agent.lookup, asOf).claims;
  if (!leader) return;
  const drawn_from = unique(quotedByClaims([leader]));
  await agent.search(
    searchesForAnswer(leader).map((query) => ({ query, drawn_from })),
    id,
  );
  await agent.readFor(question, passages());
}

/** The readings that a cell is decided by. */
export async function readCell(reader: CellReader, context: ResearchRunContext, cell: CellWork) {
  const { agent, keep, passages } = reader;
  const { sourceId } = cell.row;
  if (sourceId) await agent.readFor(cell.question, [{ sourceId, start: 0, end: agent.lookup(sourceId).text.length }]);
  else await searchAndRead(reader, cell, context.asOf);
  const readings = keep(agent.haul().readings);
  const isSettled = readings.some(({ standing, stance }) => standing === "checked" && stance !== "neutral");
  if (isSettled || !hasReader(context)) return readings;
  const documents = sourceId ? [sourceId] : unique(passages().map((passage) => passage.sourceId));
  const wider = await readWider(reader, context, cell, documents);
  const isReadAgain = ({ quote }: (typeof readings)[number]) => wider.some((one) => overlap(one.quote, quote));
  return [...wider, ...readings.filter((reading) => !isReadAgain(reading))];
}
