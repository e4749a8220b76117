import { absolutePath, childOf, parentOf } from "../../files/paths";
import { firstOfEach } from "../../base/lists";
import { asFields, asText } from "../../base/text/fields";
import type { Scan } from "../scan";
import { firstOfEachName } from "../shared/hidden";
import type { Described } from "../shared/listed";
import { noteStraySkills } from "../shared/stray-skills";
import { readDefinitions, collated } from "./definitions";
import { sourcesOf } from "./folders";
import { describedForClaude } from "./frontmatter";
import { insidePlugin, pluginPaths, skillFolders } from "./plugin-parts";
import { enabledPlugins, isInDisabledPlugin, type Plugin } from "./plugins";
import { isPluginOnly } from "./policy";
import type { Settings } from "./settings";
import { hasWorkflows, readWorkflows } from "./workflows";

/** A skill or a command. The two share one list. */
export interface Skill extends Described {
  readonly kind: "skill" | "command";
  /** What it is called by: its folder or file, after any namespace. */
  readonly id: string;
  /** As `Entry.plugin`. */
  readonly plugin?: string;
  /** For a command whose text is in its plugin's manifest. */
  readonly isInline?: boolean;
  readonly reason: string;
}

/** In the order of Claude Code's list. Where two have one name or are one file, the first wins. */
export function findSkillsAndCommands(scan: Scan, settings: Settings): Skill[] {
  const plugins = enabledPlugins(scan);
  const foldersOf = (kind: string): string[] => {
    const { managed, user, project } = sourcesOf(scan, settings.checkout, kind);
    return isPluginOnly(settings, "skills") ? [managed] : [managed, user, ...project];
  };
  const found = [
    ...skillsIn(scan, foldersOf("skills")).filter(
      ({ document }) => !isInDisabledPlugin(scan, settings, parentOf(document.path)),
    ),
    ...collated(
      commandsIn(scan, foldersOf("commands")).map((command) => ({ ...command, name: undefined })),
      ({ id }) => id,
    ),
    ...plugins.flatMap((plugin) => [
      ...ofPlugin(scan, plugin, commandsIn(scan, pluginPaths(scan, plugin, "commands"))),
      ...namedCommands(scan, plugin),
    ]),
    ...plugins.flatMap((plugin) => ofPlugin(scan, plugin, skillsIn(scan, skillFolders(scan, plugin), true))),
    ...(hasWorkflows(settings) ? workflows(scan, settings, plugins) : []),
  ];
  return firstOfEachName(
    scan,
    "Claude Code",
    firstOfEach(found, ({ document, id, isInline }) => (isInline ? id : document.realPath)),
    ({ id }) => id,
  );
}

/** Exactly `<folder>/<name>/SKILL.md`. A plugin may also name a skill's own folder, and then its `name` counts. */
export function skillsIn(scan: Scan, folders: readonly string[], mayBeSkill = false): Skill[] {
  const skills: Skill[] = [];
  for (const folder of folders) {
    const isSkill = mayBeSkill && scan.find(childOf(folder, "SKILL.md"));
    const children = isSkill ? [{ path: folder }] : collated(scan.list(folder), ({ name }) => name);
    for (const { path } of children) {
      const document = scan.read(childOf(path, "SKILL.md"));
      const item = document && describedForClaude(document);
      const reason = `a skill in ${scan.display(folder)}`;
      const name = isSkill ? item?.name?.replace(/[^\w:-]/g, "-") : undefined;
      if (item) skills.push({ ...item, kind: "skill", id: name ?? item.slug, reason });
    }
    if (!isSkill) noteStraySkills(scan, "Claude Code", folder);
  }
  return skills;
}

/** A folder with a SKILL.md is one command, and the files beside that are none. */
function commandsIn(scan: Scan, folders: readonly string[]): Skill[] {
  const commands: Skill[] = [];
  for (const folder of folders) {
    const files = readDefinitions(scan, [folder]);
    const bundles = new Set(files.filter(({ stem }) => stem === "SKILL").map(({ namespace }) => namespace.join(":")));
    for (const { namespace, stem, ...item } of files) {
      if (stem !== "SKILL" && bundles.has(namespace.join(":"))) continue;
      const id = (stem === "SKILL" ? namespace : [...namespace, stem]).join(":") || item.slug;
      commands.push({ ...item, kind: "command", id, reason: `a command in ${scan.display(folder)}` });
    }
  }
  return commands;
}

/** A manifest may give its commands by name, each with a file as its `source` or with its own `content`. */
function namedCommands(scan: Scan, plugin: Plugin): Skill[] {
  return Object.entries(asFields(plugin.manifest.commands)).flatMap(([id, value]) => {
    const { source, content, description } = asFields(value);
    const file = asText(source);
    const document = scan.read(file ? absolutePath(file, plugin.folder, scan.home) : plugin.manifestPath);
    if (!document || !(file ?? content)) return [];
    const item = describedForClaude(document);
    const command = { ...item, id, name: undefined, description: asText(description) ?? item.description };
    return ofPlugin(scan, plugin, [{ ...command, kind: "command", isInline: !file, reason: "" }]);
  });
}

/** The plugins', then the others by name. Unlike a skill, the project's wins over the user's. */
function workflows(scan: Scan, { checkout }: Settings, plugins: readonly Plugin[]): Skill[] {
  const found = (paths: readonly string[]): Skill[] =>
    readWorkflows(scan, paths).map((item) => {
      const reason = `a workflow in ${scan.display(parentOf(item.document.path))}`;
      return { ...item, kind: "command", id: item.slug, reason };
    });
  const { user, project } = sourcesOf(scan, checkout, "workflows");
  return [
    ...plugins.flatMap((plugin) => ofPlugin(scan, plugin, found(pluginPaths(scan, plugin, "workflows")))),
    ...collated(found([...project, user]), ({ id }) => id),
  ];
}

function ofPlugin(scan: Scan, plugin: Plugin, skills: readonly Skill[]): Skill[] {
  const prefix = `${plugin.name}:`;
  const prefixed = (name: string): string => (name.startsWith(prefix) ? name : prefix + name);
  return insidePlugin(scan, plugin, skills).map((skill) => ({
    ...skill,
    plugin: plugin.id,
    id: prefixed(skill.id),
    name: skill.name && prefixed(skill.name),
    reason: `a ${skill.kind} of the plugin ${plugin.name}`,
  }));
}
