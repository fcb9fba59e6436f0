import { type CellWork, questionFor } from "../../../lib/engines/table/rows.js";
import { searchAllowance } from "../../../lib/runs/budget.js";
import { assess, writeAssessment } from "../assess.js";
import type { PhaseHandler } from "../context.js";
import { isOutOfTime, onlyRound } from "../deep-evidence.js";
import type { Findings } from "../findings.js";
import { inWaves } from "./cell-work.js";
import { readCell } from "./read-cell.js";
import { withCellClaims } from "./with-cell-claims.js";

const SEARCHES_A_CELL = 2;

/** Phase 3 of a table: every cell is read as a closed question of its own. */
export const readCells: PhaseHandler = {
  phase: "3",
  name: "Cells",
  async run(context, before) {
    const { header, settings } = context;
    const cells = before.rows.flatMap((row, down) =>
      (header.table?.questions ?? []).map((column, across): CellWork => {
        return { id: `cell-${down + 1}-${across + 1}`, row, column, question: questionFor(column, row) };
      }),
    );
    const read = await inWaves(
      context,
      { ...before, cells },
      {
        ...{ phase: "3", task: "cells read", cells },
        read: (reader, cell) => readCell(reader, context, cell),
        async room(searches, isFirst) {
          if (!isFirst && (await isOutOfTime(context))) return 0;
          if (header.table?.each === "document") return cells.length;
          return Math.floor(searchAllowance("3.5", settings.max_searches, searches) / SEARCHES_A_CELL);
        },
      },
    );
    const decided = withCellClaims(context, read);
    const assessment = assess(context, decided);
    const round = onlyRound(read, assessment);
    const stopReason = read.cells.every(({ readings }) => readings) ? "converged" : "budget";
    const findings: Findings = { ...decided, rounds: [round], stopReason };
    await writeAssessment(context, findings, assessment);
    return { findings, summary: `${round.closed_gaps} of ${cells.length} cells answered so far` };
  },
};
