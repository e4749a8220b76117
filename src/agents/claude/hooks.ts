import { firstOfEach } from "../../base/lists";
import { asText, fieldAt } from "../../base/text/fields";
import type { Entry } from "../entry";
import type { Scan } from "../scan";
import { commandsOf, valueIn, type Layer } from "../shared/layers";
import { pluginLayers } from "./plugin-parts";
import { enabledPlugins } from "./plugins";
import { isPluginOnly } from "./policy";
import { layersOf, type Settings } from "./settings";

/** The events whose hooks' output is sent with the first request. */
const EVENTS = ["SessionStart", "UserPromptSubmit"];

/** An entry without a count for each file and event, since a hook is never run here. */
export function listHooks(scan: Scan, settings: Settings): Entry[] {
  if (valueIn(settings.layers, "disableAllHooks") === true) return [];
  const ofPlugins = enabledPlugins(scan).flatMap((plugin) =>
    pluginLayers(scan, plugin, "hooks", "hooks/hooks.json").flatMap((layer) => hooksIn(layer, plugin.id)),
  );
  const layers = isPluginOnly(settings, "hooks") ? layersOf(settings, "managed") : settings.layers;
  const entries = [...layers.flatMap((layer) => hooksIn(layer)), ...ofPlugins];
  return firstOfEach(entries, ({ path, name, plugin }) => `${name} ${plugin} ${path}`);
}

function hooksIn({ path, fields }: Layer, plugin?: string): Entry[] {
  return EVENTS.flatMap((name) => {
    const commands = commandsOf(runAtStart(name, fieldAt(fields.hooks, name)));
    const reason = `a ${name} hook: its output is sent, but is not counted because hooks are never run here`;
    return commands.length > 0
      ? { kind: "hook", tier: "always", path, name, plugin, reason, parts: null, commands }
      : [];
  });
}

/** A SessionStart hook can be limited to other starts, such as "compact". */
function runAtStart(event: string, groups: unknown): unknown[] {
  if (!Array.isArray(groups)) return [];
  return groups.filter((group) => {
    const [hooks, matcher] = [fieldAt(group, "hooks"), asText(fieldAt(group, "matcher")) ?? "*"];
    return Array.isArray(hooks) && (event !== "SessionStart" || /startup|\*/.test(matcher));
  });
}
