// Agent plugins, which are on from the moment that they are installed.
import { attempted } from "../../base/errors";
import { firstOfEach } from "../../base/lists";
import { oncePerObject } from "../../base/memo";
import { asFields, asList, asText, fieldAt } from "../../base/text/fields";
import type { Fields } from "../../base/text/frontmatter";
import { absolutePath, childOf, isWithin, nameOf } from "../../files/paths";
import type { Entry } from "../entry";
import type { Scan } from "../scan";
import { profilePath } from "../shared/editor-folders";
import { readEditorSettings } from "../shared/editor-settings";
import { pathsIn } from "../shared/gather";
import { readSettings } from "../shared/settings";

const MANIFESTS = [".plugin/plugin.json", ".claude-plugin/plugin.json", "plugin.json", ".github/plugin/plugin.json"];
/** Where a plugin in the format of agent-plugins.org has the parts that are for Copilot alone. */
const NAMESPACE = "com.github.copilot";

export interface Plugin {
  readonly id: string;
  readonly folder: string;
  readonly manifest: Fields;
  readonly manifestPath: string;
}

/** Those in the settings, then the editor's, then Copilot CLI's. One that is in two places loads once. */
export const pluginsOf = oncePerObject((scan: Scan): Plugin[] => {
  if (readEditorSettings(scan)("chat.plugins.enabled") === false) return [];
  const folders = [...inSettings(scan), ...ofEditor(scan), ...ofCli(scan)].filter((folder) => scan.find(folder));
  const plugins = folders.map((folder) => {
    const manifestPath = pathsIn([folder], ...MANIFESTS).find((path) => scan.find(path)) ?? folder;
    const manifest = readSettings(scan, manifestPath, "jsonc");
    return { id: asText(manifest.name) ?? nameOf(folder), folder, manifest, manifestPath };
  });
  return firstOfEach(plugins, ({ id }) => id);
});

/** The usual place of a part, and those that the manifest adds. */
export function partPaths(scan: Scan, { folder, manifest, manifestPath }: Plugin, part: string): string[] {
  const isPortable = asText(manifest.$schema)?.includes("agent-plugins.org") === true;
  const section = isPortable ? fieldAt(manifest, "extensions", NAMESPACE, part) : manifest[part];
  const own = isPortable ? childOf(folder, NAMESPACE) : folder;
  const hasHooksFolder = isPortable || /\.(?:claude-)?plugin\/plugin\.json$/.test(manifestPath);
  const usual = {
    skills: childOf(folder, "skills"),
    mcpServers: childOf(folder, isPortable ? "mcp.json" : ".mcp.json"),
    hooks: childOf(own, hasHooksFolder ? "hooks/hooks.json" : "hooks.json"),
  }[part];
  const named = asList(fieldAt(section, "paths") ?? section).map((path) => absolutePath(path, own, scan.home));
  return [
    ...(fieldAt(section, "exclusive") === true ? [] : [usual ?? childOf(own, part)]),
    ...named.filter((path) => isWithin(folder, path)),
  ];
}

export function withPluginNames(scan: Scan, entries: readonly Entry[]): Entry[] {
  return entries.map((entry) => {
    const plugin = pluginsOf(scan).find(({ folder }) => isWithin(folder, entry.path));
    return plugin ? { ...entry, plugin: plugin.id } : entry;
  });
}

/** A workspace's settings cannot set this one. */
function inSettings(scan: Scan): string[] {
  const locations = asFields(readSettings(scan, profilePath(scan, "settings"), "jsonc")["chat.pluginLocations"]);
  return Object.keys(locations)
    .filter((path) => path.trim() && locations[path] !== false)
    .map((path) => absolutePath(path.trim(), scan.cwd, scan.home));
}

function ofEditor(scan: Scan): string[] {
  const folder = scan.at.env.VSCODE_AGENT_PLUGINS;
  const editor = scan.at.editorUserFolder?.includes("Insiders") ? ".vscode-insiders" : ".vscode";
  const path = absolutePath(`${folder || `~/${editor}/agent-plugins`}/installed.json`, scan.cwd, scan.home);
  return [readSettings(scan, path, "json").installed].flat().flatMap((record) => {
    const uri = attempted(() => decodeURIComponent(asText(fieldAt(record, "pluginUri")) ?? ""));
    const found = uri && /^[\w-]+:\/\/[^/]*(?:\/(?=\w:))?(.+)/.exec(uri)?.[1];
    return found ? absolutePath(found, scan.cwd, scan.home) : [];
  });
}

/**
 * Whether the CLI has them on makes no difference. Newer releases of VS Code go by the CLI's records, and older ones take
 * every folder of every marketplace.
 */
function ofCli(scan: Scan): string[] {
  const root = childOf(scan.home, ".copilot/installed-plugins");
  if (!scan.find(root)) return [];
  const config = readSettings(scan, childOf(scan.home, ".copilot/config.json"), "jsonc");
  const records = config.installedPlugins ?? config.installed_plugins;
  const foldersIn = (folder: string): string[] =>
    scan.list(folder).flatMap(({ path, found }) => (found.stat.kind === "file" ? [] : path));
  if (records === undefined) return foldersIn(root).flatMap(foldersIn);
  return [records].flat().flatMap((record) => {
    const [name, marketplace, path] = ["name", "marketplace", "cache_path"].map((key) => asText(fieldAt(record, key)));
    const folders = path ? [path] : name && marketplace ? [`${name}@${marketplace}`, `${marketplace}/${name}`] : [];
    return folders.map((folder) => absolutePath(folder, root, scan.home)).filter((folder) => isWithin(root, folder));
  });
}
