import { ResearchError, systemCodeOf } from "../../platform/errors.js";
import { runProgram } from "../../platform/processes/run-program.js";
import type { Runtime } from "../../platform/runtime/runtime.js";
import type { Upload } from "./upload-folder.js";

const TIMEOUT_MS = 600_000;

/** Split at spaces outside quotes. No shell reads it. */
const wordsOf = (command: string) =>
  (command.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));

/** Returns only if there is no scanner, or it has passed the file. As with clamdscan, exit code 1 is a finding. */
export async function scan(
  { fileName, contentPath }: Pick<Upload, "fileName" | "contentPath">,
  { settings, env, signal }: Runtime,
): Promise<void> {
  const command = settings.server.scan_command;
  if (command === undefined) return;
  const [program = "", ...given] = wordsOf(command);
  const failed = (why: string) =>
    new ResearchError("scan-failed", `${fileName} could not be scanned: the scanner ${why}.`, {
      hint: "Check the setting server.scan_command, and upload the file again.",
    });
  const scanning = runProgram(program, [...given, contentPath], { env, signal, timeoutMs: TIMEOUT_MS });
  const { exitCode, how } = await scanning.catch((cause: unknown) => {
    throw failed(`did not start (${systemCodeOf(cause)})`);
  });
  if (exitCode === 1)
    throw new ResearchError("upload-rejected", `The scanner rejected ${fileName}, and it was deleted.`, {
      hint: "Check the file for malware, and upload a clean copy.",
    });
  if (exitCode !== 0) throw failed(`ended with ${how}`);
}
