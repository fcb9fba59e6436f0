import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";

/** Gives the Python of a virtual environment in `folder` that holds what pip is asked for. What it has already is kept. */
export function pythonWith(folder: string, pipArguments: readonly string[]): string {
  const python = join(folder, "bin/python");
  if (!existsSync(python)) execFileSync("python3", ["-m", "venv", folder], { stdio: "inherit" });
  const options = ["--quiet", "--disable-pip-version-check"];
  execFileSync(python, ["-m", "pip", "install", ...options, ...pipArguments], { stdio: "inherit" });
  return python;
}
