import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { packagePath } from "../lib/platform/package-files.js";
import { onTwoCores, plainEnvironment } from "./measure.js";

export const THIS_BUILD = "this build";

/** The command of the release in a folder, if one is given, and then this build's. */
export function buildsOf(release: string | undefined): [name: string, main: string][] {
  const own: [string, string] = [THIS_BUILD, packagePath("dist/cli/main.js")];
  if (!release) return [own];
  const main = resolve(release, "dist/cli/main.js");
  if (!existsSync(main)) throw new Error(`There is no ${main}. Build the release first.`);
  return [["release", main], own];
}

/** Starts a build's server on a home folder, with none of the machine's keys or settings. */
export async function serveBuild(main: string, home: string, flags: readonly string[]) {
  const [command = "", ...rest] = onTwoCores([process.execPath, main, "serve", "--json", "--port", "0", ...flags]);
  const server = spawn(command, rest, {
    cwd: home,
    env: { ...plainEnvironment(), RESEARCH_HOME: home },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(server, "close");
  const [printed] = await Promise.race([once(server.stdout, "data"), ended]);
  if (!Buffer.isBuffer(printed)) throw new Error(`${main} did not start a server.`);
  const { url, token }: { url: string; token: string } = JSON.parse(String(printed));

  async function api<Reply>(path: string, { body }: { body?: object } = {}) {
    const isJson = body && !(body instanceof FormData);
    const response = await fetch(`${url}/api/v1/${path}`, {
      headers: { authorization: `Bearer ${token}`, ...(isJson && { "content-type": "application/json" }) },
      ...(body && { method: "POST", body: body instanceof FormData ? body : JSON.stringify(body) }),
    });
    return { status: response.status, body: (await response.json()) as Reply };
  }
  const stop = async () => {
    server.kill();
    await ended;
  };
  return { url, pid: server.pid ?? -1, api, stop };
}
