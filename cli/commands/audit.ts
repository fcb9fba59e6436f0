import { statSync } from "node:fs";
import { ResearchError } from "../../lib/platform/errors.js";
import { auditRun, describeIgnored, describeProblem } from "../../lib/results/audit/audit-run.js";
import { type SampledJudgement, sampleJudgements } from "../../lib/results/audit/sample-judgements.js";
import { withZippedRun } from "../../lib/results/audit/zipped-run.js";
import type { FlagsOf } from "../definitions/definition.js";
import type { AUDIT } from "../definitions/runs.js";
import { printResult } from "../output/print.js";
import { findRun } from "../setup/find-run.js";

const SIGNATURE_LINES = {
  valid: "The signature is valid: the holder of this key signed audit_pack.json.",
  invalid: "The signature does not match this key.",
  missing: "The run is not signed.",
  unchecked: "A signature is there and was not checked. Pass the signer's public key to --key.",
  none: "The run is not signed. Hashes show damage and careless edits, not forgery.",
};

/** A source's line breaks could pass for lines of this output. */
const flat = (line: string) => line.replace(/(?<=\S)\s*[\n\r\u2028\u2029]\s*/g, " ");

function sampleLines(item: SampledJudgement, index: number): string[] {
  const { title, published_at, url, path } = item.source;
  return [
    `${index + 1}. ${item.evidence_id}`,
    `   Claim:  [${item.label}] ${item.claim}`,
    `   Stance: ${item.stance} (${item.kind}, ${item.counted ? "counted" : "not counted"})`,
    `   Text:   ${[item.before, `>>> ${item.quote} <<<`, item.after].filter(Boolean).join(" ")}`,
    `   Source: ${[title, published_at, url].filter(Boolean).join(", ") || item.source.source_id}`,
    `   Copy:   ${path}`,
    "",
  ];
}

function sampleSize(given: string): number {
  if (/^[1-9]\d*$/.test(given)) return Number(given);
  throw new ResearchError("usage", `--sample must be a whole number from 1, but it is "${given}".`, {
    hint: "Try --sample 10.",
  });
}

export async function audit(flags: FlagsOf<typeof AUDIT>): Promise<number> {
  const size = flags.sample === undefined ? undefined : sampleSize(flags.sample);
  const check = async (path: string) => ({
    result: await auditRun(path, { key: flags.key }),
    sample: size === undefined ? undefined : await sampleJudgements(path, size),
  });
  const isZip = /\.zip$/i.test(flags.run) && statSync(flags.run, { throwIfNoEntry: false })?.isFile();
  const folder = isZip ? flags.run : await findRun(flags.run, flags);
  const { result, sample } = await (isZip ? withZippedRun(folder, check) : check(folder));
  const lines = [
    ...(sample?.length === 0 ? ["There is no judgement to show."] : (sample ?? []).flatMap(sampleLines)),
    ...describeIgnored(result),
    ...result.problems.map(describeProblem),
    result.ok
      ? `${folder} passes: schemas, hashes, ids, quotes, scores, statuses, counter-searches and citations are consistent.`
      : `${folder} fails its audit. Problems: ${result.problems.length}.`,
    ...(result.ok || result.signature ? [SIGNATURE_LINES[result.signature ?? "none"]] : []),
    `Not checked: whether a quote really supports its claim.${sample ? "" : " --sample N shows some to read."}`,
  ];
  printResult({ ...result, sample }, lines.map(flat), flags);
  return result.ok ? 0 : 3;
}
