import Type from "typebox";
import { Closed, Count, Nullable, Text, Texts } from "../common/fields.js";
import { DEPTHS } from "../common/vocabulary.js";
import { AgentId } from "./common.js";

export const Health = Closed({ status: Type.Literal("ok") });

const OfferedSource = Closed({
  source: Type.With(Text, { description: "What a request calls it." }),
  kind: Type.Enum(["folder", "file", "page", "library", "service", "missing"]),
  name: Type.With(Text, { description: "What a person calls it. Never a path." }),
  chosen: Nullable(
    Type.Enum(["configured", "default"], { description: "Why a run that names no source reads this one." }),
  ),
  paid: Type.Boolean({ description: "Searching it costs money." }),
});
export type OfferedSource = Type.Static<typeof OfferedSource>;

export const ServerInfo = Closed({
  version: Text,
  engine: Text,
  takesSystemPrompt: Type.Boolean(),
  takesTemperature: Type.Boolean(),
  defaultAgentId: AgentId,
  agentIds: Type.Array(AgentId),
  services: Type.With(Texts, { description: "The search services that a run may name." }),
  sources: Type.Array(OfferedSource),
  offline: Type.Boolean(),
  paidModels: Type.Boolean({ description: "A run uses a chat model that costs money, or whose price is unknown." }),
  depth: Type.Enum(DEPTHS, { description: "Of a run that names none." }),
  maxFileBytes: Count,
});
export type ServerInfo = Type.Static<typeof ServerInfo>;
