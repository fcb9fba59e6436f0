import { isDeepStrictEqual } from "node:util";
import type { StoredJournal } from "../../lib/audit/read-journal.js";
import { programBuild } from "../../lib/build/program-build.js";
import { isRecord, textOrNull } from "../../lib/json.js";
import { VERSION } from "../../lib/package-files.js";
import { CURRENT_RULES, rulesVersionOf } from "../../lib/rules/registry.js";
import { SETUP_NOTE } from "./run-setup.js";

export interface Build {
  program_version: string;
  /** Null in format 1. */
  program_build: string | null;
  rules_version: number;
}

export const thisBuild = (): Build => ({
  program_version: VERSION,
  program_build: programBuild(),
  rules_version: CURRENT_RULES.version,
});

/** The build that wrote a run's files, unless it is this one. After a resume, that is not the one in the header. */
export function otherBuild({ lines: [header = {}], notes }: StoredJournal): Build | undefined {
  const setup = notes.get(SETUP_NOTE);
  const { program_version, program_build } = isRecord(setup) ? setup : header;
  const build = {
    program_version: textOrNull(program_version) ?? "unknown",
    program_build: textOrNull(program_build),
    rules_version: rulesVersionOf(header),
  };
  return isDeepStrictEqual(build, thisBuild()) ? undefined : build;
}

export const describeBuild = ({ program_version, program_build, rules_version }: Build) =>
  `version ${program_version} (${program_build ? `build ${program_build}, ` : ""}rules version ${rules_version})`;
