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

/** A setting that turns something off. Its file need not exist, and is TOML if its name says so, else JSON. */
export type OffSetting = {
  readonly path: string;
  readonly keys: readonly string[];
  /** It holds for this project only, even if the file is outside it. */
  readonly isForProject?: boolean;
  /** The user's file for every project, where the client itself may have written the same. It is only turned on there. */
  readonly alsoIn?: string;
} & (
  | { readonly off: boolean | string; readonly on: boolean | string }
  | { readonly append: string | Readonly<Record<string, boolean | string>> }
  /** For a list of what is allowed, in which "*" is everything. */
  | { readonly allow: readonly string[]; readonly omit: string }
);

/**
 * The ways to turn each kind off, with personal settings first. The first that works in a fork is offered. Each has
 * been confirmed from the client, by conformance/switches.mjs, or from its source.
 */
export interface Switches {
  plugin?(id: string): OffSetting[];
  /** Without `file`, the name stands for any skill. */
  skill?(name: string, file?: string): OffSetting[];
  subagent?(name: string): OffSetting[];
  mcp?(server: Server): OffSetting[];
  /** `others` are the tools that stay on. */
  tool?(server: Server, name: string, others: readonly string[]): OffSetting[];
}

/** The values of a key such as `enabled`, and of one such as `disabled`. */
export const ENABLED = { off: false, on: true };
export const DISABLED = { off: true, on: false };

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
