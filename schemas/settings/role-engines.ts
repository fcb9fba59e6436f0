import { type ChatEngineName, chatEngineOf, type EngineName, ROLES, usesChat } from "./engines.js";
import type { Role, RoleSettings } from "./roles.js";

/** The settings that choose who works in a role. */
interface Choices {
  engine: EngineName;
  model?: string | undefined;
  roles: RoleSettings;
  read_locally?: boolean | undefined;
}

const READING_ROLES: readonly Role[] = ["extract", "normalise", "judge"];

export const engineOf = ({ engine, roles, read_locally }: Choices, role: Role): EngineName =>
  roles[role].engine ?? (read_locally && READING_ROLES.includes(role) ? "local" : engine);

export const roleUsesChat = (settings: Choices, role: Role): boolean => usesChat(engineOf(settings, role));

/** Every engine that has a role, each once. */
export const enginesOf = (settings: Choices): EngineName[] => [
  ...new Set(ROLES.map((role) => engineOf(settings, role))),
];

/** Such as `claude`, or `claude+local`. */
export const nameOfEngines = (engines: readonly EngineName[]): string => [...new Set(engines)].sort().join("+");

export const chatEnginesOf = (settings: Choices): ChatEngineName[] => enginesOf(settings).filter(usesChat);

export const anyRoleUsesChat = (settings: Choices): boolean => chatEnginesOf(settings).length > 0;

/** `model` names a model of `engine`, or beside the local engine, of the one chat engine that has a role. */
export function commonModelOf(settings: Choices, engine: EngineName): string | undefined {
  const owners = usesChat(settings.engine) ? [settings.engine] : chatEnginesOf(settings);
  return owners.length === 1 && owners[0] === engine ? settings.model : undefined;
}

/** Undefined for a local role, and where a server is left to choose. */
export function modelOf(settings: Choices, role: Role): string | undefined {
  const engine = engineOf(settings, role);
  if (!usesChat(engine)) return undefined;
  return settings.roles[role].model ?? commonModelOf(settings, engine) ?? chatEngineOf(engine)?.defaultModels?.[role];
}
