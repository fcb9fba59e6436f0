import { connect } from "../../lib/network/devices/connection.js";
import { openDeviceTools } from "../../lib/network/devices/device-tools.js";
import { openNetconf } from "../../lib/network/devices/netconf-session.js";

// A program to run inside a lab. It makes the calls of its argument all at once, and prints how each ended.
const { inventory, env, calls } = JSON.parse(process.argv[2]);
const runtime = { settings: { net: { timeout_seconds: 10 } }, env, signal: new AbortController().signal };
const tools = openDeviceTools(inventory, runtime);

async function direct(work) {
  const connection = connect(inventory.devices[0], inventory, runtime);
  return work(connection).finally(connection.close);
}
const all = {
  ...tools,
  shell: (lines) => direct((connection) => connection.shell(lines)),
  rpcs: ({ framing, operations }) =>
    direct(async (connection) => {
      const session = await openNetconf(connection, [framing]);
      return Promise.all(operations.map(session.rpc)).finally(session.close);
    }),
};
const ends = calls.map(([tool, input]) => all[tool](input).catch(({ code, message }) => ({ code, message })));
console.log(JSON.stringify(await Promise.all(ends)));
await tools.close();
