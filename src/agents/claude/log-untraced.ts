// What Claude Code puts to work without saying so in its log.
import { asFields, asText, fieldAt } from "../../base/text/fields";
import type { Entry } from "../entry";
import { HOOKS, LANGUAGE_SERVERS, untracedPlugin, type PluginPart, type Untraced } from "../logs/untraced";
import { asItems } from "../logs/values";
import type { Scan } from "../scan";
import { claudeFrontmatterOf } from "./frontmatter";
import { mainAgent } from "./main-agent";
import { pluginLayers } from "./plugin-parts";
import { enabledPlugins } from "./plugins";
import { readClaudeSettings } from "./settings";

const PARTS: readonly PluginPart[] = [
  HOOKS,
  LANGUAGE_SERVERS,
  { keys: ["monitors"], paths: ["monitors/monitors.json"], why: "it has monitors, which run in the background" },
  { keys: [], paths: ["bin"], why: "it has programs, which any command can run" },
  { keys: ["settings"], paths: ["settings.json"], why: "it has settings, which hold in every session" },
];

export function untraced(scan: Scan): Untraced[] {
  const plugins = enabledPlugins(scan);
  const layers = [
    ...readClaudeSettings(scan).layers,
    ...plugins.flatMap((plugin) => pluginLayers(scan, plugin, "hooks", "hooks/hooks.json")),
  ];
  const servers = layers.flatMap(({ fields }) => serversCalledBy(fields.hooks));
  const main = mainAgent(scan)?.name;
  const needed = plugins.flatMap(({ id, manifest }) =>
    asItems(manifest.dependencies).flatMap((dependency) => {
      const name = (asText(dependency) ?? asText(fieldAt(dependency, "name")))?.replace(/@.*/, "");
      return plugins.filter((other) => other.id.replace(/@.*/, "") === name).map((other) => [other.id, id] as const);
    }),
  );
  return [
    // A marketplace's entry may declare what the manifest does not.
    ...plugins.flatMap((one) => untracedPlugin(scan, { ...one, manifest: { ...one.entry, ...one.manifest } }, PARTS)),
    ...needed.map(([name, by]): Untraced => ({ kind: "plugin", name, why: `the plugin ${by} needs it` })),
    ...servers.map((name): Untraced => ({ kind: "mcp", name, why: "a hook calls one of its tools" })),
    ...(main === undefined ? [] : [{ kind: "subagent", name: main, why: "it is set as the main agent" } as const]),
  ];
}

/** A skill with `context: fork` runs in the subagent that it names. A skill or a subagent may have hooks of its own. */
export function startedBy({ kind, document }: Entry): { kind: "subagent" | "mcp"; name: string }[] {
  if (!document || kind === "mcp") return [];
  const { context, agent, hooks } = claudeFrontmatterOf(document).fields;
  const subagent = context === "fork" ? asText(agent) : undefined;
  return [
    ...(subagent === undefined ? [] : [{ kind: "subagent", name: subagent } as const]),
    ...serversCalledBy(hooks).map((name) => ({ kind: "mcp", name }) as const),
  ];
}

function serversCalledBy(events: unknown): string[] {
  const groups = Object.values(asFields(events)).flatMap(asItems);
  const hooks = groups.flatMap((group) => asItems(fieldAt(group, "hooks")).map(asFields));
  return hooks.flatMap(({ type, server }) => (type === "mcp_tool" ? (asText(server) ?? []) : []));
}
