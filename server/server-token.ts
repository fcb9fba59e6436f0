import { chmod, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { nanoid } from "nanoid";
import { ResearchError, systemCodeOf } from "../lib/platform/errors.js";
import { readIfPresent } from "../lib/platform/files/files.js";
import { makeFolder } from "../lib/platform/files/make-folder.js";
import { isLoopback } from "../lib/platform/http/proxies.js";
import type { Runtime } from "../lib/platform/runtime/runtime.js";
import { homeFolder } from "../lib/platform/settings/resolve-settings.js";
import { inUrl } from "./http/guards.js";

const SHORTEST_PUBLIC_TOKEN = 16;
const OWNER_ALONE = 0o600;

async function keptToken(path: string): Promise<string> {
  try {
    makeFolder(dirname(path));
    await writeFile(path, `${nanoid(32)}\n`, { flag: "wx", mode: OWNER_ALONE, flush: true }).catch((error) => {
      if (systemCodeOf(error) !== "EEXIST") throw error;
    });
    await chmod(path, OWNER_ALONE);
    return String((await readIfPresent(path)) ?? "").trim();
  } catch (cause) {
    throw new ResearchError("folder-unwritable", `Cannot keep the token in ${path} (${systemCodeOf(cause)}).`, {
      hint: "Set RESEARCH_HOME to a folder that you can write to, or set RESEARCH_API_TOKEN.",
      cause,
    });
  }
}

/** That of RESEARCH_API_TOKEN, or else the one in `file`, which the first start makes. */
export async function serverToken({ env, settings }: Runtime) {
  const given = env.RESEARCH_API_TOKEN?.trim();
  // Hidden, so that a run over a folder that holds it does not read it.
  const path = resolve(homeFolder(settings), ".server-token");
  const token = given || (await keptToken(path));
  const refused = (fault: string) =>
    new ResearchError("settings-invalid", `${given ? "RESEARCH_API_TOKEN" : path} ${fault}.`, {
      hint: `Set it to 32 random letters and digits, or ${given ? "unset" : "delete"} it to have one made.`,
    });
  if (!token) throw refused("is empty");
  if (/[^ -~]/.test(token)) throw refused("holds a character that no header can");
  const address = `http://${inUrl(settings.server.host)}`;
  const isPublic = !URL.canParse(address) || !isLoopback(new URL(address));
  if (isPublic && token.length < SHORTEST_PUBLIC_TOKEN)
    throw refused("is too short for a server that others can reach");
  return { token, file: given ? undefined : path, isPublic };
}
