import { oncePerObject } from "../../base/memo";
import { excerpt, type Entry } from "../entry";
import type { Scan } from "../scan";
import { cannotSeeNamed, textIn } from "../shared/layers";
import { bodySpan } from "../shared/listed";
import { noteOn } from "../shared/rules";
import { standIn } from "../shared/stand-in";
import { readDefinitions, type Definition } from "./definitions";
import { sourcesOf } from "./folders";
import { isOn } from "./frontmatter";
import { pluginDefinitions } from "./plugin-parts";
import { enabledPlugins } from "./plugins";
import { readClaudeSettings, type Settings } from "./settings";

/** The o200k tokens that each of Claude Code's own styles adds to its fixed prompt. Their names match in any case. */
const BUILT_IN_STYLES = new Map([
  ["concise", 321],
  ["explanatory", 208],
  ["learning", 999],
  ["proactive", 283],
]);
/** The characters of Claude Code's own words that come with a style of the user's, and with a language. */
const WORDING = { style: 121, language: 430 };

interface Style extends Definition {
  readonly name: string;
  readonly reason: string;
  readonly plugin?: string;
}

/** The style that is selected, where a file defines it. A plugin can force its own. */
export const customStyle = oncePerObject((scan: Scan): Style | undefined => {
  const settings = readClaudeSettings(scan);
  const ofPlugins = enabledPlugins(scan).flatMap((plugin) =>
    pluginDefinitions(scan, plugin, "outputStyles", "output-styles").map((item) => ({
      ...item,
      name: `${plugin.name}:${item.name ?? item.stem}`,
      plugin: plugin.id,
    })),
  );
  const forced = ofPlugins.find(({ frontmatter }) => isOn(frontmatter.fields["force-for-plugin"]));
  if (forced) return { ...forced, reason: "an output style that its plugin forces" };

  const selected = textIn(settings.layers, "outputStyle");
  if (!selected) return undefined;
  const { text: name, path } = selected;
  const { managed, user, project } = sourcesOf(scan, settings.checkout, "output-styles");
  const candidates = [...readDefinitions(scan, [managed, ...project, user]), ...ofPlugins];
  const style = candidates.find((item) => (item.name ?? item.stem) === name);
  if (style) return { ...style, name, reason: `the outputStyle in ${scan.display(path)}` };
  const meant = candidates.find((item) =>
    [item.name, item.stem].some((one) => one?.toLowerCase() === name.toLowerCase()),
  );
  if (BUILT_IN_STYLES.has(name.toLowerCase())) return undefined;
  if (meant) {
    const message = `Claude Code does not use this output style: it is selected by its exact name. Set outputStyle in ${scan.display(path)} to ${JSON.stringify(meant.name ?? meant.stem)}.`;
    noteOn(scan, meant, "name", "not-loaded", message);
  } else if (name.toLowerCase() !== "default") cannotSeeNamed(scan, "file", name, path);
  return undefined;
});

export function builtInStyleTokens(scan: Scan): number {
  const name = textIn(readClaudeSettings(scan).layers, "outputStyle")?.text ?? "";
  return customStyle(scan) ? 0 : (BUILT_IN_STYLES.get(name.toLowerCase()) ?? 0);
}

export function loadOutputStyle(scan: Scan): Entry[] {
  const style = customStyle(scan);
  return style ? [styleEntry(style)] : [];
}

/** What the `language` setting adds. */
export function loadLanguage(scan: Scan, settings: Settings): Entry[] {
  const language = textIn(settings.layers, "language");
  if (!language) return [];
  const { text: name, path } = language;
  // It is named three times.
  const parts = [`# Language\n${name} ${name} ${name}\n${standIn(WORDING.language)}\n`];
  return [{ kind: "output-style", tier: "always", path, name, reason: `the language in ${scan.display(path)}`, parts }];
}

function styleEntry({ document, frontmatter, name, plugin, reason }: Style): Entry {
  const body = excerpt(document, bodySpan({ document, frontmatter }));
  const head = { start: 0, end: frontmatter.end, reason: "Frontmatter names the style. It is not sent." };
  return {
    kind: "output-style",
    tier: "always",
    path: document.path,
    document,
    name,
    plugin,
    reason,
    parts: [`# Output Style: ${name}\n`, body, `\n\n${name} ${standIn(WORDING.style)}\n`],
    unsent: frontmatter.end > 0 ? [head] : [],
  };
}
