import PQueue from "p-queue";
import { ResearchError } from "../../errors.js";
import { uniqueBy } from "../../lists.js";
import { EffectFailure } from "../../runs/journal.js";
import { findDevice } from "../devices/inventory.js";
import { platformOf } from "../devices/platforms.js";
import type { Network } from "../open-network.js";
import type { Row } from "../read-tools.js";
import { type Answer, ageOf } from "./answer.js";
import { FRR_ROWS } from "./frr-rows.js";
import type { TopicIntent } from "./intent.js";
import { narrowRows, TOPICS } from "./narrow-rows.js";

type Listed = Network["devices"][number];

const DEVICES_AT_ONCE = 10;
const lacking = (cause: string, hint: string) => new ResearchError("source-missing", cause, { hint });

/** Undefined where the platform has no such command, or its reply is text that cannot be narrowed. */
function commandFor({ platform }: Listed, { topic, address, down, port }: TopicIntent): string | undefined {
  if (topic === "devices") return platformOf(platform).commands.version;
  const command = TOPICS[topic].commands?.[platform] ?? platformOf(platform).commands[topic];
  const family = (text = "") => (address?.includes(":") ? text.replace(" ip ", " ipv6 ") : text);
  if (platform === "frr") return command && family(command);
  if (down) return undefined;
  return address || port ? `${family(command)} ${address ?? port}` : command;
}

async function liveRows(device: Listed, intent: TopicIntent, { tools }: Network): Promise<Row[]> {
  const [hostname, command = ""] = [device.name, commandFor(device, intent)];
  const output = await tools.cli_show({ device: hostname, command });
  if (intent.topic === "devices") return [];
  const read = device.platform === "frr" ? FRR_ROWS[intent.topic] : undefined;
  try {
    if (read)
      return narrowRows(
        read(output.trim() || "{}").map((row) => ({ hostname, ...row })),
        intent,
      );
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
  return [{ hostname, command, output }];
}

/** The names of the inventory, and then those that only the snapshot has. */
export async function knownDevices({ devices, has, tools }: Network): Promise<{ name: string }[]> {
  const query = { table: "device", columns: ["hostname"] };
  const rows = has.snapshot
    ? await tools.suzieq_query(query).catch((error) => {
        if (/has no device table/.test(error.message)) return [];
        throw error;
      })
    : [];
  const names = [...devices.map(({ name }) => name), ...rows.map(({ hostname }) => String(hostname))];
  return uniqueBy(names, (name) => name.toLowerCase()).map((name) => ({ name }));
}

async function snapshotRows(intent: TopicIntent, network: Network): Promise<Row[]> {
  const { table, columns } = TOPICS[intent.topic];
  const filters = intent.device ? [{ field: "hostname", value: intent.device }] : [];
  const rows = await network.tools.suzieq_query({ table, filters, ...(columns && { columns }) });
  if (rows.length === 0 && intent.device) findDevice(await knownDevices(network), intent.device);
  return rows;
}

const isAmong = (devices: readonly Listed[], name: unknown) =>
  devices.some((device) => device.name.toLowerCase() === String(name).toLowerCase());

/** Each device is read live if the inventory has it and it answers, and from the snapshot otherwise. */
export async function readTopic(intent: TopicIntent, network: Network, now: string): Promise<Answer> {
  const { device: name, topic } = intent;
  const { devices, has } = network;
  if (devices.length === 0 && !has.snapshot)
    throw lacking("There is no network to read.", "Pass --inventory FILE, or a snapshot with --suzieq.");
  const listed = !name ? devices : has.snapshot && !isAmong(devices, name) ? [] : [findDevice(devices, name)];
  const onlyLists = topic === "devices" && !intent.down && !name;
  const unread: Answer["unread"] = [];
  const failures: EffectFailure[] = [];
  const queue = new PQueue({ concurrency: DEVICES_AT_ONCE });
  const readOne = async (device: Listed) => {
    const entry = { hostname: device.name, address: device.host, platform: device.platform };
    if (onlyLists) return { device, rows: [entry] };
    if (!commandFor(device, intent)) return { device, reason: `${device.platform} gives no such table live.` };
    try {
      const rows = await liveRows(device, intent, network);
      return { device, rows: topic === "devices" ? narrowRows([{ ...entry, status: "alive" }], intent) : rows };
    } catch (error) {
      if (!(error instanceof EffectFailure)) throw error;
      if (topic === "devices" && error.code === "device-unreachable")
        return { device, rows: [{ ...entry, status: "unreachable" }] };
      // A router that does not run the protocol has no neighbours in it.
      if (/ is not running|instance not found/i.test(error.message) && !name) return { device, rows: [] };
      return { device, reason: error.message, error };
    }
  };
  const readings = await Promise.all(listed.map((device) => queue.add(() => readOne(device))));
  for (const { device, reason, error } of readings) {
    if (reason) unread.push({ device: device.name, reason });
    if (error) failures.push(error);
  }
  const answered = readings.flatMap(({ device, rows }) => (rows ? device : []));
  const rows: Row[] = readings.flatMap(({ rows = [] }) => rows);
  const live = { tool: onlyLists ? "inventory" : "cli_show", source: onlyLists ? "inventory" : "live" } as const;
  const keyRefused = failures.find(({ code }) => code === "host-key-refused");
  if (answered.length === 0 && (keyRefused || !has.snapshot))
    throw keyRefused ?? failures[0] ?? lacking(`${unread[0]?.reason}`, "Pass a snapshot with --suzieq.");
  if (!has.snapshot || (name && answered.length > 0)) return { ...live, rows, unread };

  const held = await snapshotRows(intent, network).catch((error) => {
    if (answered.length > 0 && /has no \w+ table/.test(error.message)) return [];
    throw failures[0] ?? error;
  });
  const stored = held.filter(({ hostname }) => !isAmong(answered, hostname));
  if (answered.length === 0 && stored.length === 0 && failures[0]) throw failures[0];
  const partly = stored.length > 0 ? ({ ...live, source: "mixed" } as const) : live;
  const from = answered.length > 0 ? partly : ({ tool: "suzieq_query", source: "snapshot" } as const);
  return { ...from, rows: [...rows, ...narrowRows(stored, intent)], snapshot_age_seconds: ageOf(stored, now), unread };
}
