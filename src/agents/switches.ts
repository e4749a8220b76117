// How an agent is told, in its own settings, to leave something out.
import { isCounted, type Entry } from "./entry";
import type { Server } from "./mcp/servers";

export const SWITCH_KINDS = ["plugin", "skill", "subagent", "mcp", "tool"] as const;

/** Something that can be turned off. A command is a "skill". */
export interface Switchable {
  readonly kind: (typeof SWITCH_KINDS)[number];
  /** A report entry's `name`, or for a plugin its `plugin`. */
  readonly name: string;
  /** Of a tool. */
  readonly server?: string;
}

/** One change to a settings file, which need not exist. It is TOML if its name says so, else JSON. */
export type SettingChange = {
  readonly path: string;
  readonly keys: readonly string[];
  /** It holds for this project only, even if the file is outside it. */
  readonly isForProject?: boolean;
} & (
  | { readonly set: boolean | string | readonly string[] }
  | { readonly append: string | Readonly<Record<string, boolean | string>> }
);

/** The ways to turn each kind off, with personal settings first. The first that works in a fork is offered. */
export interface Switches {
  plugin?(id: string): SettingChange[];
  skill?(name: string): SettingChange[];
  subagent?(name: string): SettingChange[];
  mcp?(server: Server): SettingChange[];
  /** `others` are the tools that stay on. */
  tool?(server: Server, name: string, others: readonly string[]): SettingChange[];
}

/** What a report's entry is, or is part of, that could be turned off. */
export function itemsOf(
  entry: Pick<Entry, "kind" | "tier" | "name" | "plugin"> & { readonly tools?: readonly { name: string }[] },
): Switchable[] {
  const { name, plugin, tools = [] } = entry;
  const kind = entry.kind === "command" ? "skill" : SWITCH_KINDS.find((known) => known === entry.kind);
  if (!isCounted(entry)) return [];
  return [
    ...(kind && name !== undefined ? [{ kind, name }] : []),
    ...(plugin === undefined ? [] : [{ kind: "plugin", name: plugin } as const]),
    ...tools.map((tool) => ({ kind: "tool", name: tool.name, server: name }) as const),
  ];
}

/** For an agent whose servers have `disabled` and `disabledTools` where they are declared. */
export function inServersSection(): Switches {
  return {
    mcp: ({ path, name }) => [{ path, keys: ["mcpServers", name, "disabled"], set: true }],
    tool: ({ path, name }, tool) => [{ path, keys: ["mcpServers", name, "disabledTools"], append: tool }],
  };
}
