import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { frrConfig, SECRETS } from "./frr-config.js";

export const USER = "netops";
export const NETCONF_PORT = 830;

export function makeKey(path) {
  execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-C", "lab", "-f", path]);
  return readFileSync(`${path}.pub`, "utf8").trim();
}

/** Writes what one router sees in place of the machine's files, and gives its public host key. */
export function writeRouterFiles(folder, router, clientKey) {
  for (const name of ["etc", "run/frr", "run/sshd", "tmp"]) mkdirSync(join(folder, name), { recursive: true });
  for (const name of ["etc", "run/frr", "tmp"]) chmodSync(join(folder, name), 0o777);
  const write = (name, text) => writeFileSync(join(folder, name), text);
  write("etc/frr.conf", frrConfig(router));
  write("etc/vtysh.conf", "service integrated-vtysh-config\n");
  const group = /^frrvty:[^:]*:(\d+)/m.exec(readFileSync("/etc/group", "utf8"))[1];
  const hash = String(execFileSync("openssl", ["passwd", "-6", SECRETS.login])).trim();
  // netconfd keeps its state in the home that this file gives root, whatever HOME says.
  const users = readFileSync("/etc/passwd", "utf8").replace(/^(root(?::[^:]*){4}):[^:]*/m, "$1:/var/tmp");
  const passwd = (shell) => `${users}${USER}:${hash}:60123:${group}::/var/tmp:${shell}\n`;
  write("passwd", passwd("/usr/bin/vtysh"));
  // sshd starts a subsystem through the login's shell, which vtysh cannot do.
  write("netconf-passwd", passwd("/bin/sh"));
  write("run/authorized_keys", `${clientKey}\n`);
  const sshd = [
    `HostKey ${folder}/host_key`,
    "AuthorizedKeysFile /run/authorized_keys",
    "StrictModes no",
    "UsePAM no",
    "PidFile none",
    "PrintMotd no",
    "MaxStartups 100",
    `ListenAddress ${router.management}`,
  ];
  write("sshd_config", `${sshd.join("\n")}\n`);
  const subsystem = `Subsystem netconf /usr/sbin/netconf-subsystem --ncxserver-sockname=${NETCONF_PORT}@/var/tmp/netconf.sock`;
  write("netconf-sshd_config", `${[`Port ${NETCONF_PORT}`, ...sshd, subsystem].join("\n")}\n`);
  return makeKey(join(folder, "host_key"));
}

/** Shell lines for a process with mounts and a host name of its own. `$1` is the router's folder and `$2` its name. */
const own = (passwd) => `set -e; hostname "$2"; mount --bind "$1/etc" /etc/frr; mount --bind "$1/run" /run
  mount --bind "$1/tmp" /var/tmp; mount --bind "$1/${passwd}" /etc/passwd; cd /var/tmp; export HOME=/var/tmp`;

export const START_FRR = `${own("passwd")}
  for daemon in zebra staticd bgpd ospfd; do /usr/lib/frr/$daemon -d -F datacenter -P 0; done
  vtysh -b; /usr/sbin/sshd -f "$1/sshd_config" -E "$1/sshd.log"`;

export const START_NETCONF = `${own("netconf-passwd")}
  netconfd --no-startup --target=candidate --superuser=${USER} --port=${NETCONF_PORT} --ncxserver-sockname=/var/tmp/netconf.sock \\
    --module=iana-if-type --module=ietf-interfaces --module=ietf-ip &
  /usr/sbin/sshd -f "$1/netconf-sshd_config" -E "$1/netconf-sshd.log"`;
