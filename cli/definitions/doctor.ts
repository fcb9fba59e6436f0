import type { Argv, InferredOptionTypes, Options } from "yargs";
import { flag, MODEL_OPTIONS, OUT_OPTION, OUTPUT_OPTIONS, texts } from "./options.js";

const DOCTOR_OPTIONS = {
  online: flag("Also check that the engine and the search services answer; no key is sent"),
  source: texts("A search service or library:NAME that must work"),
  ...MODEL_OPTIONS,
  ...OUT_OPTION,
  ...OUTPUT_OPTIONS,
} satisfies Record<string, Options>;

export type DoctorFlags = InferredOptionTypes<typeof DOCTOR_OPTIONS>;

export function addDoctorCommand(cli: Argv, signal: AbortSignal): void {
  cli.command(
    "doctor",
    "Say what is set up, what is missing and how to fix it",
    (command) => command.options(DOCTOR_OPTIONS).conflicts("online", "offline"),
    async (flags) => {
      process.exitCode = await (await import("../commands/doctor.js")).doctor(flags, signal);
    },
  );
}
