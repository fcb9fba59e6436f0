import { diagnose } from "../../workflows/doctor/diagnose.js";
import type { FlagsOf } from "../definitions/definition.js";
import type { DOCTOR } from "../definitions/doctor.js";
import { printResult } from "../output/print.js";
import { rolesOfFlags } from "../setup/role-flags.js";

const STATUS_WIDTH = "missing".length;

export async function doctor(flags: FlagsOf<typeof DOCTOR>, signal: AbortSignal): Promise<number> {
  const { source: sources, engine, model, offline, out } = flags;
  const models = { no_models: flags["no-models"], require_models: flags["require-models"] };
  const roles = { roles: rolesOfFlags(flags.role), read_locally: flags["read-locally"] };
  const result = await diagnose({
    folder: process.cwd(),
    env: process.env,
    flags: { origin: "the command line", values: { sources, engine, model, offline, out, ...models, ...roles } },
    online: !!flags.online,
    signal,
  });
  const nameWidth = Math.max(...result.findings.map(({ name }) => name.length));
  const row = (status: string, name: string, words: string) =>
    `${status.padEnd(STATUS_WIDTH)}  ${name.padEnd(nameWidth)}  ${words}`;
  const lines = result.findings.flatMap(({ status, name, detail, fix }) => [
    row(status, name, detail),
    ...(fix ? [row("", "", fix)] : []),
  ]);
  const broken = result.findings.filter(({ status }) => status === "broken").map(({ name }) => name);
  const verdict = result.ok ? "Nothing that these settings need is broken." : `To fix first: ${broken.join("; ")}.`;
  printResult(result, [...lines, "", verdict], flags);
  return result.ok ? 0 : 3;
}
