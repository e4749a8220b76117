// Which plugins load, and why each of the others does not.
import { oncePerObject } from "../../base/memo";
import { firstOfEach } from "../../base/lists";
import { lineWith } from "../../base/text/document";
import { asFields, asText, fieldAt } from "../../base/text/fields";
import type { Fields } from "../../base/text/frontmatter";
import { absolutePath, childOf, foldersDownTo, isWithin, nameOf } from "../../files/paths";
import type { Scan } from "../scan";
import { cannotSeeNamed, setting, valueIn } from "../shared/layers";
import { readSettings, readValidSettings } from "../shared/settings";
import { isInRange } from "../shared/versions";
import { userFolder } from "./folders";
import { MANIFEST, manifestFault, validFields } from "./manifest";
import { pluginLocator, type Located } from "./marketplaces";
import { allowsMarketplace, isPluginOnly } from "./policy";
import { readClaudeSettings, readProjectState, type Settings } from "./settings";

export interface Plugin {
  /** As the settings name it: "review@acme". */
  readonly id: string;
  /** It goes before the name of everything that the plugin brings. */
  readonly name: string;
  readonly folder: string;
  /** A link that leads out of this real folder is not followed. */
  readonly boundary: string;
  /** Its plugin.json, else its marketplace's entry without the lists. */
  readonly manifest: Fields;
  readonly manifestPath: string;
  /** Its marketplace's entry, whose lists add to the manifest's. */
  readonly entry: Fields;
  /** Its source is the whole marketplace, which other plugins may share. */
  readonly isAtRoot: boolean;
}

/** The marketplace of a plugin that lies in a skills folder. */
const SKILLS_FOLDER = "@skills-dir";
const BUILT_IN = "@builtin";

/** Those that the settings enable and this user has, then those in skills folders. */
export const enabledPlugins = oncePerObject((scan: Scan): Plugin[] => {
  const settings = readClaudeSettings(scan);
  const named = inNamedFolders(scan, settings);
  const isReplaced = ({ name }: Plugin): boolean => named.some((other) => other.name === name);
  const installed = [...named, ...installedPlugins(scan, settings).filter((plugin) => !isReplaced(plugin))];
  const loose = firstOfEach([...installed, ...inSkillsFolders(scan, settings)], ({ name }) => name);
  return withDependenciesMet(scan, [...new Set([...installed, ...loose])]);
});

/** A skill that is also a plugin is turned off with it. */
export function isInDisabledPlugin(scan: Scan, { layers }: Settings, skillFolder: string): boolean {
  const disabled = layers.flatMap(({ fields }) => Object.keys(asFields(fields.enabledPlugins)));
  if (!disabled.some((id) => id.endsWith(SKILLS_FOLDER))) return false;
  const name = asText(readSettings(scan, childOf(skillFolder, MANIFEST), "json").name);
  return name !== undefined && valueIn(layers, "enabledPlugins", name + SKILLS_FOLDER) === false;
}

function notePlugin(scan: Scan, id: string, path: string, key: string, why: string): void {
  const document = scan.read(path);
  const line = document && lineWith(document, JSON.stringify(key));
  scan.note({
    code: "not-loaded",
    path,
    line,
    name: id,
    message: `Claude Code does not load the plugin ${id}: ${why}.`,
  });
}

function installedPlugins(scan: Scan, settings: Settings): Plugin[] {
  const named = new Set(settings.layers.flatMap(({ fields }) => Object.keys(asFields(fields.enabledPlugins))));
  const ids = [...named].filter((id) => !id.endsWith(SKILLS_FOLDER) && !id.endsWith(BUILT_IN));
  if (ids.length === 0) return [];
  const locate = scan.at.isPersonal && pluginLocator(scan, settings);
  return ids.flatMap((id) => {
    const choice = setting(settings.layers, "enabledPlugins", id);
    if (choice?.value !== true) return [];
    if (!locate) {
      cannotSeeNamed(scan, "plugin", id, choice.path);
      return [];
    }
    const located = locate(id);
    if (typeof located !== "string") return pluginIn(scan, id, located.folder, located);
    notePlugin(scan, id, choice.path, id, located);
    return [];
  });
}

/** As with `--plugin-dir`, each replaces an installed plugin of its name. */
function inNamedFolders(scan: Scan, settings: Settings): Plugin[] {
  const named = scan.at.isPersonal ? settings.variable("CLAUDE_CODE_PLUGIN_DIRS") : undefined;
  const written = named?.split(scan.at.platform === "win32" ? ";" : ":").filter(Boolean) ?? [];
  const folders = written.map((path) => absolutePath(path, scan.cwd, scan.home));
  return folders.flatMap((folder) => (scan.find(folder) ? pluginIn(scan, `${nameOf(folder)}@inline`, folder) : []));
}

/** The user's, then those of the start folder, if it is trusted. */
function inSkillsFolders(scan: Scan, settings: Settings): Plugin[] {
  if (isPluginOnly(settings, "skills") || !allowsMarketplace(settings, { source: "skills-dir" })) return [];
  const own = childOf(userFolder(scan), "skills");
  const folders = [...new Set([own, childOf(scan.cwd, ".claude/skills")])].flatMap((folder) => scan.list(folder));
  return folders.flatMap(({ name, path, found }) => {
    const manifestPath = childOf(path, MANIFEST);
    if (found.stat.kind !== "folder" || !scan.find(manifestPath)) return [];
    const manifest = readSettings(scan, manifestPath, "json");
    const id = (asText(manifest.name) ?? name) + SKILLS_FOLDER;
    const isEnabled = valueIn(settings.layers, "enabledPlugins", id) ?? manifest.defaultEnabled;
    if (isEnabled === false) return [];
    if (isWithin(own, path) || isTrusted(scan, settings)) return pluginIn(scan, id, path);
    notePlugin(scan, id, manifestPath, "name", "the project is not trusted on this machine. Trust it when asked");
    return [];
  });
}

function isTrusted(scan: Scan, { checkout }: Settings): boolean {
  const folders = [checkout, ...foldersDownTo(scan.cwd)];
  return !scan.at.isPersonal || folders.some((folder) => readProjectState(scan, folder).hasTrustDialogAccepted);
}

function pluginIn(scan: Scan, id: string, folder: string, from?: Located): Plugin[] {
  const entry = validFields(from?.listing.fields ?? {});
  const ownPath = childOf(folder, MANIFEST);
  const own = readValidSettings(scan, ownPath, "json");
  const fault = scan.find(ownPath) && manifestFault(own, entry);
  if (fault) {
    notePlugin(scan, id, ownPath, fault.key, fault.why);
    return [];
  }

  const manifest = own ?? { ...entry, skills: undefined, commands: undefined, agents: undefined };
  const holder = from && isWithin(from.marketplace.folder, folder) ? from.marketplace.folder : folder;
  return [
    {
      id,
      name: asText(manifest.name) ?? id.replace(/@.*/, ""),
      folder,
      boundary: scan.find(holder)?.realPath ?? holder,
      manifest,
      manifestPath: own || !from ? ownPath : from.marketplace.path,
      entry,
      isAtRoot: from !== undefined && from.listing.folder === from.marketplace.folder,
    },
  ];
}

/** One that drops out takes along those that need it. */
function withDependenciesMet(scan: Scan, plugins: readonly Plugin[]): Plugin[] {
  const kept = plugins.filter((plugin) => {
    const unmet = scan.at.hasJustInstalled ? undefined : unmetDependency(plugin, plugins);
    const why = `it needs ${unmet}, which is not loaded. Install and enable that`;
    if (unmet) notePlugin(scan, plugin.id, plugin.manifestPath, "dependencies", why);
    return !unmet;
  });
  return kept.length < plugins.length ? withDependenciesMet(scan, kept) : kept;
}

function unmetDependency({ id, manifest }: Plugin, plugins: readonly Plugin[]): string | undefined {
  for (const needed of [manifest.dependencies ?? []].flat()) {
    const [name, from] = (asText(needed) ?? asText(fieldAt(needed, "name")) ?? "").split("@");
    const wanted = `${name}@${from ?? asText(fieldAt(needed, "marketplace")) ?? id.replace(/.*@/, "")}`;
    const found = plugins.find((other) => other.id === wanted);
    const [range, version] = [asText(fieldAt(needed, "version")), asText(found?.manifest.version)];
    if (!found) return wanted;
    if (range && !(version && isInRange(version, range))) return `version ${range} of ${wanted}`;
  }
  return undefined;
}
