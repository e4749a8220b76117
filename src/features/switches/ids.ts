import type { Switchable } from "../../agents/switches";
import type { AgentId } from "../../config/agent-ids";

export type Direction = "off" | "on";

export const SWITCH_NOUNS = {
  plugin: "plugin",
  skill: "skill",
  subagent: "subagent",
  mcp: "MCP server",
  tool: "tool",
} as const;

export function idOf(to: Direction, agent: AgentId, item: Switchable): string {
  return `${to}:${agent}:${keyOf(item)}`;
}

/** Unique among one agent's items. */
export function keyOf({ kind, name, server }: Switchable): string {
  return `${kind}:${server === undefined ? "" : `${server}/`}${name}`;
}
