// What can act without a trace in a log, and so is never called unused.
import { asFields } from "../../base/text/fields";
import type { Fields } from "../../base/text/frontmatter";
import { childOf } from "../../files/paths";
import type { Scan } from "../scan";
import type { ItemKind } from "./thread";

export interface Untraced {
  readonly kind: ItemKind | "plugin";
  /** For a plugin, as `Entry.plugin`. */
  readonly name: string;
  /** It follows "kept because". */
  readonly why: string;
}

/** The keys of a plugin's manifest that declare a part, and the places where it lies without that. */
export interface PluginPart {
  readonly keys: readonly string[];
  readonly paths: readonly string[];
  readonly why: string;
}

export const HOOKS: PluginPart = {
  keys: ["hooks"],
  paths: ["hooks/hooks.json", "hooks.json"],
  why: "it has hooks, which can run without a trace in the log",
};

export const LANGUAGE_SERVERS: PluginPart = {
  keys: ["lspServers"],
  paths: [".lsp.json", "lsp.json", ".github/lsp.json"],
  why: "it has a language server, which runs without a trace in the log",
};

export function untracedPlugin(
  scan: Scan,
  { id, folder, manifest }: { readonly id: string; readonly folder: string; readonly manifest: Fields },
  parts: readonly PluginPart[],
): Untraced[] {
  const isSet = (value: unknown): boolean =>
    typeof value === "string" || Object.keys(Array.isArray(value) ? value : asFields(value)).length > 0;
  const found = parts.find(
    ({ keys, paths }) =>
      keys.some((key) => isSet(manifest[key])) || paths.some((path) => scan.find(childOf(folder, path))),
  );
  return found ? [{ kind: "plugin", name: id, why: found.why }] : [];
}
