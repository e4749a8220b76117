import { absolutePath } from "../../files/paths";
import { lineWith } from "../../base/text/document";
import { asList, asText, fieldAt } from "../../base/text/fields";
import type { Fields } from "../../base/text/frontmatter";
import { excerpt, type Entry } from "../entry";
import type { Scan } from "../scan";
import { readSettings, type SettingsFormat } from "./settings";

/** One of an agent's settings files. Lists of them run from the weakest to the strongest. */
export interface Layer {
  readonly path: string;
  readonly fields: Fields;
}

export interface Setting {
  /** Of the file that sets it. */
  readonly path: string;
  readonly value: unknown;
}

export function readLayers(scan: Scan, paths: readonly string[], format: SettingsFormat): Layer[] {
  const layers: Layer[] = [];
  for (const path of new Set(paths)) layers.push({ path, fields: readSettings(scan, path, format) });
  return layers;
}

/** A key's value in each layer that sets it, for settings that add up. */
export function everySetting(layers: readonly Layer[], ...keys: readonly string[]): Setting[] {
  return layers
    .map(({ path, fields }) => ({ path, value: fieldAt(fields, ...keys) }))
    .filter(({ value }) => value != null);
}

/** A key's value in the strongest layer that sets it. */
export function setting(layers: readonly Layer[], ...keys: readonly string[]): Setting | undefined {
  return everySetting(layers, ...keys).at(-1);
}

export function valueIn(layers: readonly Layer[], ...keys: readonly string[]): unknown {
  return setting(layers, ...keys)?.value;
}

/** A text value, with the file that sets it. */
export function textIn(
  layers: readonly Layer[],
  ...keys: readonly string[]
): { text: string; path: string } | undefined {
  const found = setting(layers, ...keys);
  const text = asText(found?.value);
  return found && text !== undefined ? { text, path: found.path } : undefined;
}

/** A list that is joined across the layers. */
export function joinedIn(layers: readonly Layer[], ...keys: readonly string[]): string[] {
  return everySetting(layers, ...keys).flatMap(({ value }) => asList(value));
}

/** For `Agent.chosenModel`. */
export function modelIn(scan: Scan, found: Setting | undefined): { id: string; path: string } | undefined {
  const id = asText(found?.value);
  return found && id ? { id, path: scan.display(found.path) } : undefined;
}

/** For `Agent.chosenModel`. It is put down to the start folder, since no file holds it. */
export function modelInVariable(scan: Scan, variable: string): { id: string; path: string } | undefined {
  return modelIn(scan, { path: scan.cwd, value: scan.at.env[variable] });
}

/** The path in a variable such as CODEX_HOME, else the usual one. */
export function pathFromVariable(scan: Scan, variable: string, usual: string): string {
  return absolutePath(asText(scan.at.env[variable]) ?? usual, scan.cwd, scan.home);
}

/** Text that is written inside a settings file. It keeps its place there unless escapes have changed it. */
export function textInSettings(scan: Scan, path: string, text: string): Pick<Entry, "path" | "document" | "parts"> {
  const document = scan.read(path);
  const start = document?.text.indexOf(text) ?? -1;
  if (!document || start === -1) return { path, parts: [text] };
  return { path, document, parts: [excerpt(document, { start, end: start + text.length })] };
}

/** An entry for each of these events that has hooks. What they print is sent, but they are never run to find out. */
export function hookEntries(layers: readonly Layer[], events: readonly string[]): Entry[] {
  return events.flatMap((name) =>
    everySetting(layers, "hooks", name)
      .filter(({ value }) => Array.isArray(value) && value.length > 0)
      .map(({ path, value }): Entry => {
        const reason = `a ${name} hook, whose output is not counted because hooks are never run`;
        return { kind: "hook", tier: "always", path, name, reason, parts: null, commands: commandsOf(value) };
      }),
  );
}

/** Of a list of hooks, or of groups of them. One that is no command, such as a prompt, is given whole. */
export function commandsOf(hooks: unknown): string[] {
  if (!Array.isArray(hooks)) return [];
  return hooks.flatMap((hook) => {
    if (fieldAt(hook, "hooks")) return commandsOf(fieldAt(hook, "hooks"));
    return asText(fieldAt(hook, "command") ?? fieldAt(hook, "bash")) ?? JSON.stringify(hook);
  });
}

/** For what the settings at `path` name, and the project pass lacks: it differs from machine to machine. */
export function cannotSeeNamed(scan: Scan, kind: "plugin" | "file", name: string, path: string): void {
  const document = scan.read(path);
  scan.cannotSee({ kind, path, line: document && lineWith(document, name), name });
}
