// The edits of a settings file that turn something off or on. They keep its comments and layout.
import { parse as parseJson } from "jsonc-parser";
import { parse as parseToml, stringify as stringifyToml } from "smol-toml";
import type { Scan } from "../../agents/scan";
import { readSettings } from "../../agents/shared/settings";
import type { OffSetting } from "../../agents/switches";
import { attempted, TokenBudgetError } from "../../base/errors";
import type { Changes } from "../../files/overlay";
import { below, childOf, foldersDownTo } from "../../files/paths";
import type { FileChange } from "../../files/change";
import { isEditable } from "../markdown/protected";
import { changedJson, jsonWithout } from "./json";
import { placesOf, replaced, type Write } from "./settings-data";
import { changedToml, tomlWithout } from "./toml";

const JSON_FORMAT = {
  name: "jsonc",
  parse: (text: string): unknown => parseJson(text),
  stringify: (data: unknown): string => JSON.stringify(data),
  changed: changedJson,
  without: jsonWithout,
} as const;
const TOML_FORMAT = {
  name: "toml",
  parse: parseToml,
  stringify: stringifyToml,
  changed: changedToml,
  without: tomlWithout,
} as const;

interface Way {
  readonly setting: OffSetting;
  /** It throws where the file cannot take the edit. */
  readonly draft: () => FileChange;
}

export function settingsIn(scan: Scan, path: string): unknown {
  return readSettings(scan, path, formatOf(path).name);
}

export function waysOff(scan: Scan, settings: readonly OffSetting[]): Way[] {
  return settings.map((one) =>
    writing(
      scan,
      one,
      "off" in one ? { keys: one.keys, set: one.off } : "omit" in one ? { keys: one.keys, set: one.allow } : one,
    ),
  );
}

/** Taking the setting out leaves the file as it was. Where the thing is off by default, it has to be set to on. */
export function waysOn(scan: Scan, settings: readonly OffSetting[]): Way[] {
  return settings.flatMap((setting) => {
    const { path, keys } = setting;
    const isSet = placesOf(setting, settingsIn(scan, path)).length > 0;
    if ("omit" in setting) return isSet ? writing(scan, setting, { keys, append: setting.omit }) : [];

    const inFile = settings.filter((other) => other.path === path);
    const set = inFile.filter((other) => placesOf(other, settingsIn(scan, path)).length > 0);
    const broadest = set.find(({ isForProject }) => !isForProject) ?? setting;
    const removal = way(scan, broadest, (text) => withoutAll(text, path, set));
    return [
      ...(isSet ? [removal] : []),
      ...("on" in setting ? [writing(scan, setting, { keys, set: setting.on })] : []),
    ];
  });
}

/** For a fork only: the files lose their layout. */
export function allTurnedOn(scan: Scan, settings: readonly OffSetting[]): Changes {
  const changed = new Map<string, unknown>();
  for (const setting of settings) {
    const { path } = setting;
    const data = (): unknown => changed.get(path) ?? settingsIn(scan, path);
    for (const place of placesOf(setting, data()).reverse()) {
      changed.set(path, replaced(data(), place, "on" in setting ? setting.on : undefined));
    }
  }
  const encoder = new TextEncoder();
  return new Map(
    [...changed].map(([path, data]) => [realPathOf(scan, path), encoder.encode(formatOf(path).stringify(data))]),
  );
}

function formatOf(path: string): typeof JSON_FORMAT | typeof TOML_FORMAT {
  return path.endsWith(".toml") ? TOML_FORMAT : JSON_FORMAT;
}

function withoutAll(text: string, path: string, settings: readonly OffSetting[]): string | undefined {
  const data = formatOf(path).parse(text);
  const [place] = settings.flatMap((setting) => placesOf(setting, data));
  const rest = place ? formatOf(path).without(text, place) : text;
  return place && rest !== undefined ? withoutAll(rest, path, settings) : rest;
}

function writing(scan: Scan, setting: OffSetting, write: Write): Way {
  return way(scan, setting, (text) => formatOf(setting.path).changed(text, write));
}

function way(scan: Scan, setting: OffSetting, edit: (text: string) => string | undefined): Way {
  const { path, keys } = setting;
  const draft = (): FileChange => {
    const document = scan.read(path);
    const isUsable = document ? isEditable(document) : !scan.find(path);
    const after = isUsable ? attempted(() => edit(document?.text ?? "")) : undefined;
    if (after === undefined) {
      throw new TokenBudgetError(
        `${scan.display(path)} cannot take ${keys.join(".")}. Check its syntax, that it is UTF-8, and that key's value.`,
      );
    }
    return { path: realPathOf(scan, path), before: document?.text ?? null, after, hasBom: document?.hasBom ?? false };
  };
  return { setting, draft };
}

/** Also of a new file. A folder on the way may be a link, as `~/.claude` often is. */
function realPathOf(scan: Scan, path: string): string {
  const found = scan.find(path);
  if (found) return found.realPath;
  const folder = foldersDownTo(path).findLast((above) => scan.find(above)) ?? path;
  return childOf(scan.find(folder)?.realPath ?? folder, below(folder, path));
}
