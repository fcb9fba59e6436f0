// The lab by hand, as root: npm run lab -- up NAME clos|wan|pair [--netconf], or down NAME
import { parseArgs } from "node:util";
import { labUp, openLab } from "./lab.js";
import { TOPOLOGIES } from "./topologies.js";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { netconf: { type: "boolean" } } });
const [action, name, topology = name] = positionals;

if (action === "down") await openLab(name).down();
else if (action === "up" && Object.hasOwn(TOPOLOGIES, topology)) {
  const lab = await labUp(name, TOPOLOGIES[topology], values);
  console.table(Object.values(lab.routers).map(({ name, loopback, lan }) => ({ name, loopback, host: lan?.host })));
  console.log(`Try: ${lab.enter.join(" ")} research net query "list devices" --inventory ${lab.inventory}`);
} else {
  console.error(`Use: up NAME ${Object.keys(TOPOLOGIES).join("|")} [--netconf], or down NAME`);
  process.exitCode = 2;
}
