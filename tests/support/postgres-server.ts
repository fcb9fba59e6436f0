import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { chownSync, mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** A real server of its own on loopback, from the programs in POSTGRES_BIN or on the PATH. */
export async function startPostgres() {
  const folder = mkdtempSync(join(tmpdir(), "research-postgres-"));
  // PostgreSQL refuses to run as root.
  const idOf = (flag) => Number(execFileSync("id", [flag, "nobody"]));
  const user = process.getuid() === 0 ? { uid: idOf("-u"), gid: idOf("-g") } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const run = (program, ...args) =>
    promisify(execFile)(join(process.env.POSTGRES_BIN ?? "", program), ["-D", join(folder, "data"), ...args], {
      ...user,
      cwd: folder,
    });
  const port = await freePort();
  const options = ["-w", "-l", join(folder, "log"), "-o", `-p ${port} -h 127.0.0.1 -k ${folder}`];
  await run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync");
  await run("pg_ctl", ...options, "start");
  return {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    halt: (mode = "fast") => run("pg_ctl", "-w", "-m", mode, "stop"),
    start: () => run("pg_ctl", ...options, "start"),
    async close() {
      await run("pg_ctl", "-w", "-m", "immediate", "stop").catch(() => {});
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** Vitest's global setup: one server for all files, unless TEST_DATABASE_URL names one. */
export async function setup() {
  if (process.env.TEST_DATABASE_URL) return undefined;
  const server = await startPostgres();
  process.env.TEST_DATABASE_URL = server.url;
  return server.close;
}
