import { firstOfEach } from "../../lists";
import { asList } from "../../text/fields";
import type { Fields } from "../../text/frontmatter";
import type { Entry, EntryKind } from "../entry";
import type { Scan } from "../scan";
import { INSTRUCTIONS, launched } from "../shared/launch";
import { listedEntry } from "../shared/listed";
import { foundIn } from "../shared/offered";
import { noteOn } from "../shared/rules";
import { hasAutoMemory } from "./auto-memory";
import { readDefinitions, collated, type Definition } from "./definitions";
import { sourcesOf } from "./folders";
import { isOn } from "./frontmatter";
import { isDenied } from "./permissions";
import { pluginPaths, type Plugin } from "./plugins";
import type { Settings } from "./settings";

interface Subagent {
  readonly item: Definition;
  readonly name: string;
  readonly description: string;
  readonly reason: string;
}

/** A line for each subagent, by name. Unlike a skill, the project's wins over the user's. */
export async function listSubagents(scan: Scan, settings: Settings, plugins: readonly Plugin[]): Promise<Entry[]> {
  const { managed, user, project } = await sourcesOf(scan, settings.checkout, "agents");
  const subagents: Subagent[] = [];
  for (const item of await readDefinitions(scan, [managed, ...project, user]))
    subagents.push(...ownSubagent(scan, item));
  for (const plugin of plugins) {
    const items = await readDefinitions(scan, pluginPaths(scan, plugin, "agents"));
    subagents.push(...items.map((item) => pluginSubagent(plugin, item)));
  }

  const allowed = subagents.filter(({ name }) => !isDenied(settings, ["Agent", "Task"], name));
  const nameOf = ({ name }: Subagent): string => name;
  return collated(firstOfEach(allowed, nameOf), nameOf).map(({ item, name, description, reason }) => {
    const { fields } = item.frontmatter;
    const line = `- ${name}: ${description} (Tools: ${toolsOf(fields, settings)})\n`;
    const entry = { ...listedEntry("subagent", item, line, reason), name };
    return launched(entry, item, inheritedBy(fields), toolNames(fields.skills));
  });
}

function ownSubagent(scan: Scan, item: Definition): Subagent[] {
  const { name, description } = item.frontmatter.fields;
  if (typeof name === "string" && typeof description === "string" && name && description && !name.includes(":")) {
    return [{ item, name, description: description.replaceAll("\\n", "\n"), reason: foundIn(scan, "subagent", item) }];
  }
  // A file without these two fields is taken for notes, such as a README.
  const { isValidYaml, spans } = item.frontmatter;
  if (spans.has("name") || spans.has("description")) {
    const why = isValidYaml
      ? "it needs a description and a name without a colon"
      : "its frontmatter is not valid YAML. Put the description on one line, or indent it under a |";
    const message = `Claude Code does not list the subagent ${item.stem}: ${why}.`;
    noteOn(scan, item, "description", "not-loaded", message);
  }
  return [];
}

function pluginSubagent(plugin: Plugin, item: Definition): Subagent {
  return {
    item,
    name: [plugin.name, ...item.namespace, item.name ?? item.stem].join(":"),
    description: item.description ?? `A helper of ${plugin.name} plugin`,
    reason: `a subagent of the plugin ${plugin.name}`,
  };
}

/** It gets the memory files but not the auto-memory, and the lists that belong to the tools that it may use. */
function inheritedBy(fields: Fields): EntryKind[] {
  const named = toolNames(fields.tools);
  const hasAll = named.length === 0 || named.includes("*");
  const hasSkills = (hasAll || named.includes("Skill")) && !toolNames(fields.disallowedTools).includes("Skill");
  return [
    ...(isOn(fields.omitClaudeMd) ? [] : INSTRUCTIONS),
    ...(hasSkills ? (["skill", "command"] as const) : []),
    ...(hasAll ? (["mcp"] as const) : []),
  ];
}

function toolsOf(fields: Fields, settings: Settings): string {
  const [named, denied] = [toolNames(fields.tools), toolNames(fields.disallowedTools)];
  if (named.length === 0 || named.includes("*")) {
    return denied.length > 0 ? `All tools except ${denied.join(", ")}` : "All tools";
  }
  const forMemory = fields.memory && hasAutoMemory(settings) ? ["Write", "Edit", "Read"] : [];
  const tools = [...named, ...forMemory.filter((tool) => !named.includes(tool))];
  return tools.filter((tool) => !denied.includes(tool)).join(", ") || "None";
}

/** Commas and spaces part them, except in brackets: `Read, Bash(git *)`. */
function toolNames(value: unknown): string[] {
  return asList(value).flatMap((names) => names.match(/(?:[^\s,(]|\([^)]*\)?)+/g) ?? []);
}
