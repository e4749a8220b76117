import { asFields } from "../../base/text/fields";
import { absolutePath } from "../../files/paths";
import type { Entry } from "../entry";
import type { Scan } from "../scan";
import type { EditorSettings } from "../shared/editor-settings";
import { hookEntries, readLayers } from "../shared/layers";
import { walk } from "../shared/walk";
import { rootsOf } from "./locations";
import { partPaths, pluginsOf } from "./plugins";

const USUAL = [".github/hooks", "~/.copilot/hooks"];
const OF_CLAUDE = [".claude/settings.json", ".claude/settings.local.json", "~/.claude/settings.json"];

/** Those whose output joins the context. Copilot CLI's spelling is taken too. */
const EVENTS = ["SessionStart", "sessionStart", "UserPromptSubmit", "userPromptSubmitted"];

export function hooks(scan: Scan, settings: EditorSettings): Entry[] {
  if (settings("chat.useHooks") === false) return [];
  const usual = [...USUAL, ...(settings("chat.useClaudeHooks") === true ? OF_CLAUDE : [])];
  const isOn = {
    ...Object.fromEntries(usual.map((path) => [path, true])),
    ...asFields(settings("chat.hookFilesLocations")),
  };
  const files = Object.keys(isOn)
    .filter((typed) => isOn[typed] === true && (usual.includes(typed) || !OF_CLAUDE.includes(typed)))
    .flatMap((typed) => rootsOf(scan, settings).map((root) => absolutePath(typed, root, scan.home)))
    .flatMap((path) => (path.endsWith(".json") ? path : walk(scan, path, { depth: 1 }).map((file) => file.path)))
    .filter((path) => path.endsWith(".json"));
  const ofPlugins = pluginsOf(scan).flatMap((plugin) => {
    const inline = asFields(plugin.manifest.hooks);
    const inManifest = { path: plugin.manifestPath, fields: { hooks: inline.hooks ?? inline } };
    return [inManifest, ...readLayers(scan, partPaths(scan, plugin, "hooks"), "jsonc")];
  });
  return hookEntries([...readLayers(scan, files, "jsonc"), ...ofPlugins], EVENTS);
}
