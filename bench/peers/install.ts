import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../lib/package-files.js";

export const REQUIREMENTS = packagePath("bench/peers/requirements.txt");

/** Gives the Python of a virtual environment that holds the peers. One that holds them already is left as it is. */
export function installPeers(folder: string): string {
  const python = join(folder, "bin/python");
  if (!existsSync(python)) execFileSync("python3", ["-m", "venv", folder], { stdio: "inherit" });
  execFileSync(python, ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r", REQUIREMENTS], {
    stdio: "inherit",
  });
  return python;
}
