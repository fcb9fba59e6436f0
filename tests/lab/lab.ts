import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdirSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { stringify } from "yaml";
import { makeKey, NETCONF_PORT, START_FRR, START_NETCONF, USER, writeRouterFiles } from "./router-files.js";
import { laidOut } from "./topologies.js";

const run = async (program, ...args) => (await promisify(execFile)(program, args)).stdout;
const folderOf = (name) => join(tmpdir(), `research-lab-${name}`);

export async function until(what, check, timeoutMs = 120_000) {
  for (const end = Date.now() + timeoutMs; !(await check()); await sleep(250))
    if (Date.now() > end) throw new Error(`The lab waited in vain until ${what}.`);
}

/** A lab that is up. Its routers are reached only from inside its management namespace, by `enter`. */
export function openLab(name) {
  const folder = folderOf(name);
  if (!existsSync(join(folder, "lab.json"))) throw new Error(`There is no lab named ${name}.`);
  const routers = laidOut(JSON.parse(readFileSync(join(folder, "lab.json"), "utf8")));
  const spaceOf = (node) => `${name}.${node}`;
  const inside = (node, ...command) => run("ip", "netns", "exec", spaceOf(node), ...command);
  const vtysh = (router, ...lines) =>
    run(
      "vtysh",
      "--vty_socket",
      join(folder, router, "run/frr"),
      "--config_dir",
      join(folder, router, "etc"),
      ...lines.flatMap((line) => ["-c", line]),
    );
  /** From the host on a router's LAN. With `bytes`, the packet may not be fragmented. */
  const pings = (router, address, bytes = 56) =>
    inside(`${router}.host`, "ping", "-c1", "-W1", "-Mdo", `-s${bytes}`, address).then(
      () => true,
      () => false,
    );

  async function isHealthy() {
    const all = Object.values(routers);
    for (const { name, peers, ports, asn, ospf } of all) {
      const sessions = asn ? JSON.parse(await vtysh(name, "show bgp ipv4 unicast summary json")).peers : {};
      if (!peers.every(({ address }) => sessions?.[address]?.state === "Established")) return false;
      const neighbours = ospf ? await vtysh(name, "show ip ospf neighbor") : "";
      if ((neighbours.match(/Full/g) ?? []).length !== ports.filter((port) => port.ospf).length) return false;
    }
    const sites = all.filter(({ lan }) => lan);
    const targets = [...all.map(({ loopback }) => loopback), ...sites.map(({ lan }) => lan.host)];
    return (await Promise.all(sites.flatMap(({ name }) => targets.map((address) => pings(name, address))))).every(
      Boolean,
    );
  }

  /** Ends the processes in the namespaces that the lab made for its routers, and no other. */
  async function down() {
    const made = readFileSync(join(folder, "namespaces"), "utf8").split("\n").filter(Boolean);
    for (const space of made.filter((space) => existsSync(`/run/netns/${space}`))) {
      if (space !== spaceOf("mgmt"))
        await until(`${space} is empty`, async () => {
          const pids = (await run("ip", "netns", "pids", space)).split("\n").filter(Boolean);
          if (pids.length > 0) await run("kill", "-KILL", ...pids).catch(() => {});
          return pids.length === 0;
        });
      await run("ip", "netns", "delete", space);
    }
    rmSync(folder, { recursive: true, force: true });
  }

  return {
    ...{ name, folder, routers, spaceOf, inside, vtysh, pings, down },
    inventory: join(folder, "inventory.yaml"),
    enter: ["ip", "netns", "exec", spaceOf("mgmt")],
    configure: (router, ...lines) => vtysh(router, "configure terminal", ...lines),
    converged: () => until("all sessions are up and all hosts answer", isHealthy),
  };
}

async function wire({ folder, routers, spaceOf, inside }) {
  const ip = (node, words) => run("ip", "-n", spaceOf(node), ...words.split(" "));
  const makeSpace = async (node) => {
    await run("ip", "netns", "add", spaceOf(node));
    writeFileSync(join(folder, "namespaces"), `${spaceOf(node)}\n`, { flag: "a" });
    await ip(node, "link set lo up");
  };
  const cable = async (a, portA, b, portB) => {
    await ip(a, `link add ${portA} up type veth peer name ${portB} netns ${spaceOf(b)}`);
    await ip(b, `link set ${portB} up`);
  };
  for (const node of ["mgmt", ...Object.keys(routers)]) await makeSpace(node);
  await ip("mgmt", "link add br0 up type bridge");
  await ip("mgmt", "address add 198.18.0.1/24 dev br0");
  for (const [index, { name, management, ports, lan }] of Object.values(routers).entries()) {
    await inside(
      name,
      "sysctl",
      "-q",
      "net.ipv4.ip_forward=1",
      "net.ipv4.conf.all.rp_filter=0",
      "net.ipv4.conf.default.rp_filter=0",
    );
    await cable(name, "mgmt0", "mgmt", `port${index}`);
    await ip("mgmt", `link set port${index} master br0`);
    await ip(name, `address add ${management}/24 dev mgmt0`);
    for (const port of ports) if (name < port.to) await cable(name, port.name, port.to, port.farPort);
    if (!lan) continue;
    await makeSpace(`${name}.host`);
    await cable(name, lan.name, `${name}.host`, "eth0");
    await ip(`${name}.host`, `address add ${lan.host}/24 dev eth0`);
    await ip(`${name}.host`, `route add default via ${lan.address}`);
  }
}

async function boot({ folder, spaceOf }, router, script) {
  const log = join(folder, router, "start.log");
  const command = [
    "netns",
    "exec",
    spaceOf(router),
    "unshare",
    "-m",
    "-u",
    "sh",
    "-c",
    script,
    "sh",
    join(folder, router),
    router,
  ];
  const output = openSync(log, "a");
  const child = spawn("ip", command, {
    stdio: ["ignore", output, output],
    detached: true,
    env: { PATH: process.env.PATH },
  });
  if ((await once(child, "exit"))[0] !== 0) throw new Error(`${router} did not start:\n${readFileSync(log, "utf8")}`);
}

/** Brings up FRR routers with SSH, and with `netconf` a netconfd on the first. It needs root. */
export async function labUp(name, topology, { netconf = false } = {}) {
  if (!/^[a-z][a-z0-9-]{0,30}$/.test(name)) throw new Error("A lab's name is small letters, digits and hyphens.");
  if (process.getuid() !== 0) throw new Error("The lab needs root.");
  const folder = folderOf(name);
  if (existsSync(folder)) throw new Error(`There is a lab named ${name} already.`);
  mkdirSync(folder);
  chmodSync(folder, 0o755);
  writeFileSync(join(folder, "namespaces"), "");
  writeFileSync(join(folder, "lab.json"), JSON.stringify(topology));
  const lab = openLab(name);
  try {
    await wire(lab);
    const routers = Object.values(lab.routers);
    const clientKey = makeKey(join(folder, "id_ed25519"));
    const knownHosts = routers.map((router) => {
      const hostKey = writeRouterFiles(join(folder, router.name), router, clientKey);
      return `${router.management},[${router.management}]:${NETCONF_PORT} ${hostKey}\n`;
    });
    writeFileSync(join(folder, "known_hosts"), knownHosts.join(""));
    const devices = routers.map(({ name, management }, index) => ({
      ...{ name, host: management, platform: "frr", username: USER, key_file: "id_ed25519" },
      ...(netconf && index === 0 && { netconf_port: NETCONF_PORT }),
    }));
    writeFileSync(lab.inventory, stringify({ known_hosts: "known_hosts", devices }));
    for (const router of routers) await boot(lab, router.name, START_FRR);
    if (netconf) {
      const own = join(folder, routers[0].name);
      await boot(lab, routers[0].name, START_NETCONF);
      await until("netconfd listens", () => existsSync(join(own, "tmp/netconf.sock")), 30_000).catch((error) => {
        throw new Error(`${error.message}\n${readFileSync(join(own, "start.log"), "utf8")}`);
      });
    }
    await lab.converged();
    return lab;
  } catch (error) {
    await lab.down();
    throw error;
  }
}
