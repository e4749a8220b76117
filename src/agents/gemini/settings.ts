import { absolutePath, childOf, isWithin, parentOf } from "../../files/paths";
import { asList, asText, fieldAt } from "../../base/text/fields";
import type { Fields } from "../../base/text/frontmatter";
import type { Scan } from "../scan";
import { cannotSeeNamed, everySetting, pathFromVariable, readLayers, valueIn, type Layer } from "../shared/layers";
import { readSettings } from "../shared/settings";

export const NAME = "Gemini CLI";

const SYSTEM_FOLDERS: Readonly<Record<string, string>> = {
  darwin: "/Library/Application Support/GeminiCli",
  win32: "C:/ProgramData/gemini-cli",
};

export interface Extension {
  readonly folder: string;
  readonly manifest: Fields;
}

export interface GeminiSettings {
  /** GEMINI_CLI_HOME stands for the home folder, and not for `~/.gemini`. */
  readonly home: string;
  readonly userFolder: string;
  readonly isTrusted: boolean;
  readonly layers: readonly Layer[];
  /** The start folder and those in `context.includeDirectories`. */
  readonly workspaceFolders: readonly string[];
  /** Those that are enabled for the start folder. */
  readonly extensions: readonly Extension[];
}

/** A project's settings are read from the start folder alone. */
export function readGeminiSettings(scan: Scan): GeminiSettings {
  const home = pathFromVariable(scan, "GEMINI_CLI_HOME", "~");
  const userFolder = childOf(home, ".gemini");
  const systemFolder = SYSTEM_FOLDERS[scan.at.platform] ?? "/etc/gemini-cli";
  const system = pathFromVariable(scan, "GEMINI_CLI_SYSTEM_SETTINGS_PATH", childOf(systemFolder, "settings.json"));
  const defaults = pathFromVariable(
    scan,
    "GEMINI_CLI_SYSTEM_DEFAULTS_PATH",
    childOf(parentOf(system), "system-defaults.json"),
  );
  const layersWith = (...project: string[]): Layer[] =>
    readLayers(scan, [defaults, childOf(userFolder, "settings.json"), ...project, system], "jsonc");

  const isTrusted = isFolderTrusted(scan, userFolder, layersWith());
  const layers = isTrusted ? layersWith(childOf(scan.cwd, ".gemini/settings.json")) : layersWith();
  const included = everySetting(layers, "context", "includeDirectories").flatMap(({ path, value }) =>
    asList(value).map((written) => {
      const folder = absolutePath(written, scan.cwd, home);
      if (!scan.find(folder)) cannotSeeNamed(scan, "file", written, path);
      return folder;
    }),
  );
  const workspaceFolders = [...new Set([scan.cwd, ...(isTrusted ? included : [])])];
  return { home, userFolder, isTrusted, layers, workspaceFolders, extensions: extensionsIn(scan, userFolder) };
}

/** The longest rule that covers the start folder decides. With none, it asks before it sends anything: assume yes. */
function isFolderTrusted(scan: Scan, userFolder: string, layers: readonly Layer[]): boolean {
  const forced = scan.at.env.GEMINI_CLI_TRUST_WORKSPACE;
  if (forced === "true" || forced === "false") return forced === "true";
  if (valueIn(layers, "security", "folderTrust", "enabled") === false) return true;
  const path = pathFromVariable(scan, "GEMINI_CLI_TRUSTED_FOLDERS_PATH", childOf(userFolder, "trustedFolders.json"));
  const [rule] = Object.entries(readSettings(scan, path, "jsonc"))
    .filter(([written, level]) => {
      const folder = absolutePath(written, scan.cwd, scan.home);
      return isWithin(level === "TRUST_PARENT" ? parentOf(folder) : folder, scan.cwd);
    })
    .sort(([a], [b]) => b.length - a.length);
  return rule?.[1] !== "DO_NOT_TRUST";
}

function extensionsIn(scan: Scan, userFolder: string): Extension[] {
  const installed = childOf(userFolder, "extensions");
  const enablement = readSettings(scan, childOf(installed, "extension-enablement.json"), "json");
  const extensions: Extension[] = [];
  for (const { path } of scan.list(installed)) {
    const origin = readSettings(scan, childOf(path, ".gemini-extension-install.json"), "json");
    const folder = origin.type === "link" ? absolutePath(asText(origin.source) ?? ".", path, scan.home) : path;
    const manifestPath = childOf(folder, "gemini-extension.json");
    const manifest = readSettings(scan, manifestPath, "json");
    const name = asText(manifest.name);
    if (!name || !isEnabled(scan, asList(fieldAt(enablement, name, "overrides")))) continue;
    if (/^[a-z0-9-]+$/i.test(name) && manifest.version) extensions.push({ folder, manifest });
    else {
      const message = `${NAME} does not load the extension ${name}. Give it a version, and a name of only letters, digits and hyphens.`;
      scan.note({ code: "not-loaded", path: manifestPath, message });
    }
  }
  return extensions;
}

/** A rule is a folder, with `*` after it to cover its subfolders and `!` before it to disable. The last one decides. */
function isEnabled(scan: Scan, rules: readonly string[]): boolean {
  const start = `/${scan.cwd.replace(/^\//, "")}/`;
  const rule = rules.findLast((written) => {
    const folder = written.replace(/^!/, "");
    return folder.endsWith("*") ? start.startsWith(folder.slice(0, -1)) : start === folder;
  });
  return !rule?.startsWith("!");
}
