import type { Entry } from "../../agents/entry";
import type { ItemKind } from "../../agents/logs/thread";
import type { Switchable } from "../../agents/switches";
import type { UsageItem } from "./result";

export const NOUNS = { skill: "skill", subagent: "subagent", mcp: "MCP server", plugin: "plugin" };

/** The name of the difference between a prediction and a bill that has no known cause. */
export const REST = "the rest";

/** A command is offered and used as a skill is. */
export function itemKindOf({ kind }: Pick<Entry, "kind">): ItemKind | undefined {
  return kind === "command" ? "skill" : kind === "skill" || kind === "subagent" || kind === "mcp" ? kind : undefined;
}

/** A plugin's setting names it by its id. */
export function switchableOf({ kind, name, plugin = name }: UsageItem): Switchable {
  return { kind, name: kind === "plugin" ? plugin : name };
}

/** The same for a thing in a log and in an audit. Clients rewrite the punctuation in a server's name, each its own way. */
export function keyOf(kind: string, name: string): string {
  return `${kind} ${kind === "mcp" ? name.toLowerCase().replace(/[^a-z\d]/g, "_") : name}`;
}
