import { asFields, asList, asText } from "../../base/text/fields";
import type { Fields } from "../../base/text/frontmatter";
import { absolutePath, childOf, isWithin } from "../../files/paths";
import type { Scan } from "../scan";
import { pathsIn } from "../shared/gather";
import { cannotSeeNamed, everySetting, valueIn } from "../shared/layers";
import { readValidSettings } from "../shared/settings";
import { compareVersions } from "../shared/versions";
import type { CodexConfig } from "./config";

const MANIFESTS = [".codex-plugin/plugin.json", ".claude-plugin/plugin.json"];

export interface Plugin {
  /** As config.toml names it: "review@acme". */
  readonly id: string;
  /** It goes before the name of each of its skills. */
  readonly name: string;
  readonly folder: string;
  /** The folder that holds every plugin of its marketplace. */
  readonly cache: string;
  readonly manifest: Fields;
  readonly manifestPath: string;
}

/** Each that has a table in the config and is not turned off there: its version "local", else its highest. */
export function enabledPlugins(scan: Scan, { codexHome, layers }: CodexConfig): Plugin[] {
  if (valueIn(layers, "features", "plugins") === false) return [];
  const named = everySetting(layers, "plugins").flatMap(({ path, value }) =>
    Object.keys(asFields(value)).map((id) => [id, path] as const),
  );
  return [...new Map(named)].flatMap(([id, path]) => {
    if (valueIn(layers, "plugins", id, "enabled") === false) return [];
    if (!scan.at.isPersonal) {
      cannotSeeNamed(scan, "plugin", id, path);
      return [];
    }
    const [name = "", marketplace = ""] = id.split("@");
    const cache = childOf(codexHome, `plugins/cache/${marketplace}`);
    const versions = scan.list(childOf(cache, name)).filter(({ found }) => found.stat.kind === "folder");
    const newest = versions.toSorted((a, b) => compareVersions(a.name, b.name)).at(-1);
    const folder = (versions.find((version) => version.name === "local") ?? newest)?.path;
    const manifestPath = folder && pathsIn([folder], ...MANIFESTS).find((file) => scan.find(file));
    const manifest = manifestPath && readValidSettings(scan, manifestPath, "json");
    if (folder && manifest) {
      return { id, name: asText(manifest.name) ?? name, folder, cache, manifest, manifestPath };
    }
    const why = folder
      ? `its ${MANIFESTS[0]} is missing or broken. Fix that`
      : "it is not installed. Install it, or remove its table";
    scan.note({ code: "not-loaded", path, name: id, message: `Codex does not load the plugin ${id}: ${why}.` });
    return [];
  });
}

/** The paths that the manifest has under `key`, else the usual one. A path counts only if it has a name after `./`. */
export function pluginPaths(scan: Scan, { folder, manifest }: Plugin, key: string, usual: string): string[] {
  const named = asList(manifest[key]).filter((path) => /^\.\/./.test(path));
  const paths = (named.length > 0 ? named : [usual]).map((path) => absolutePath(path, folder, scan.home));
  return paths.filter((path) => isWithin(folder, path));
}
