import type { Change } from "../../../schemas/network/changes.js";
import type data from "./data/patterns.json";

export type Topic = keyof typeof data.topics;

/** Answered live or from the snapshot, whichever has it. With no device it is asked of all. */
export interface TopicIntent {
  kind: "topic";
  topic: Topic;
  device?: string | undefined;
  down?: boolean | undefined;
  address?: string | undefined;
  port?: string | undefined;
}

/** The last two become a change once their target has been read. */
export type ChangeIntent =
  | { kind: "change"; change: Change }
  | { kind: "netconf_description"; device: string; port: string; description: string }
  | { kind: "netbox_field"; device: string; field: string; value: string };

export type ReadIntent = TopicIntent | { kind: "read"; tool: string; input: Record<string, unknown> };
export type Intent = ReadIntent | ChangeIntent;

export interface Classification {
  intent: Intent;
  classified_by: "pattern" | "model";
  classification_ms: number;
  confidence: number;
}

export const isRead = (intent: Intent): intent is ReadIntent => intent.kind === "topic" || intent.kind === "read";
