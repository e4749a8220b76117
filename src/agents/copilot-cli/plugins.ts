import { oncePerObject } from "../../base/memo";
import { asFields, asList, asText, fieldAt } from "../../base/text/fields";
import type { Fields } from "../../base/text/frontmatter";
import { absolutePath, childOf, isWithin } from "../../files/paths";
import type { Scan } from "../scan";
import { pathsIn } from "../shared/gather";
import { cannotSeeNamed, everySetting, setting, valueIn } from "../shared/layers";
import { described, readDescribed, type Described } from "../shared/listed";
import { readSettings } from "../shared/settings";
import { NAME, projectLayers, readCopilotSettings } from "./settings";

const MANIFEST_FOLDERS = [".plugin", ".", ".github/plugin", ".claude-plugin"];

export interface Plugin {
  /** As the settings name it: "review@acme". */
  readonly id: string;
  readonly name: string;
  readonly folder: string;
  readonly manifest: Fields;
  readonly manifestPath: string;
}

/** The record of an install says whether it is on only while the user's settings have no `enabledPlugins`. */
export const enabledPlugins = oncePerObject((scan: Scan): Plugin[] => {
  const { layers } = readCopilotSettings(scan);
  const records = setting(layers, "installedPlugins");
  for (const { path, value } of scan.at.isPersonal ? [] : everySetting(projectLayers(scan), "enabledPlugins")) {
    for (const [id, isOn] of Object.entries(asFields(value))) if (isOn) cannotSeeNamed(scan, "plugin", id, path);
  }
  if (!records) return [];
  const all = [...layers, ...projectLayers(scan)];
  return [records.value].flat().flatMap((record) => {
    const [name, marketplace, path] = ["name", "marketplace", "cache_path"].map((key) => asText(fieldAt(record, key)));
    if (!name || !path) return [];
    const id = marketplace ? `${name}@${marketplace}` : name;
    const byRecord = !(marketplace && setting(layers, "enabledPlugins")) && asFields(record).enabled;
    if (!(valueIn(all, "enabledPlugins", id) ?? byRecord)) return [];

    const folder = absolutePath(path, scan.cwd, scan.home);
    if (!scan.find(folder)) {
      const message = `${NAME} does not load the plugin ${id}: its installed copy is missing. Install it again.`;
      scan.note({ code: "not-loaded", path: records.path, message });
      return [];
    }
    const holders = MANIFEST_FOLDERS.map((holder) => absolutePath(holder, folder, scan.home));
    const manifestPath =
      pathsIn(holders, "plugin.json").find((file) => scan.find(file)) ?? childOf(folder, "plugin.json");
    return { id, name, folder, manifest: readSettings(scan, manifestPath, "json"), manifestPath };
  });
});

/** Without a list or a `skills` folder, the plugin may itself be one skill. */
export function skillFolders(scan: Scan, plugin: Plugin): string[] {
  const folders = pluginPaths(scan, plugin, "skills").filter((folder) => scan.find(folder));
  return folders.length === 0 && scan.find(childOf(plugin.folder, "SKILL.md")) ? [plugin.folder] : folders;
}

/** The Markdown files in a folder, or the one that a manifest names. */
export function markdownAt(scan: Scan, path: string, depth?: number): Described[] {
  const document = path.endsWith(".md") ? scan.read(path) : undefined;
  return document ? [described(document)] : readDescribed(scan, path, /\.md$/i, depth);
}

/** The paths that the manifest has under `key`, else the usual one. */
export function pluginPaths(scan: Scan, { folder, manifest }: Plugin, key: string, usual = key): string[] {
  const paths = asList(manifest[key] ?? usual).map((path) => absolutePath(path, folder, scan.home));
  return paths.filter((path) => isWithin(folder, path));
}
