import { absolutePath, below, childOf, parentOf } from "../../files/paths";
import { asFields, asText } from "../../base/text/fields";
import type { Fields } from "../../base/text/frontmatter";
import { textOf, type Entry } from "../entry";
import type { Scan } from "../scan";
import { pathsIn, readFilled } from "../shared/gather";
import { asMainPrompt, INSTRUCTIONS } from "../shared/launch";
import { everySetting, textInSettings } from "../shared/layers";
import { listedEntry, readDescribed, type Described } from "../shared/listed";
import { foundIn } from "../shared/offered";
import { fileEntry, ruleEntry } from "../shared/rules";
import { standIn } from "../shared/stand-in";
import { always } from "../shared/triggers";
import { denialTest, NAME, startingAgent, yamlFlaw, type OpencodeConfig } from "./config";
import { agentWithV1Keys } from "./v2-config";

const BUILT_IN_PRIMARY = ["build", "plan", "title", "summary", "compaction"];
const BUILT_IN_SUBAGENTS = ["general", "explore"];
/** What opencode says of a subagent that has no description. */
const NO_DESCRIPTION_CHARACTERS = 57;

/** All that the config and the agent files say about one agent. */
interface Definition {
  readonly fields: Fields;
  /** The last place that defines it. */
  readonly path: string;
  readonly file?: Described;
}

/** The prompt of the agent that a session starts with, and a line in a tool's description for each subagent. */
export function agents(scan: Scan, config: OpencodeConfig): Entry[] {
  const starting = startingAgent(config);
  const isDenied = denialTest(config, "task");
  const entries: Entry[] = [];
  for (const [name, definition] of definitions(scan, config)) {
    const { fields, path, file } = definition;
    if (fields.disable === true) continue;
    if (name === starting) entries.push(...prompt(scan, name, definition).map(asMainPrompt));

    const isPrimary = (fields.mode ?? (isPrimaryByDefault(config, name) ? "primary" : "all")) === "primary";
    const isHidden = config.isV2 && fields.hidden === true;
    const description = asText(fields.description);
    if (isPrimary || isHidden || isDenied(name) || (BUILT_IN_SUBAGENTS.includes(name) && !description)) continue;
    const line = `- ${name}: ${description ?? standIn(NO_DESCRIPTION_CHARACTERS)}\n`;
    const entry: Entry = file
      ? listedEntry("subagent", { ...file, name }, line, foundIn(scan, "subagent", file))
      : { kind: "subagent", tier: "listed", path, name, reason: "a subagent in the config", parts: [line] };
    const ownPrompt = prompt(scan, name, definition).map(textOf).join("");
    entries.push({ ...entry, launch: { prompt: ownPrompt, inherits: [...INSTRUCTIONS, "skill", "mcp"] } });
  }
  return entries;
}

function isPrimaryByDefault({ isV2 }: OpencodeConfig, name: string): boolean {
  return isV2 ? !BUILT_IN_SUBAGENTS.includes(name) : BUILT_IN_PRIMARY.includes(name);
}

function definitions(scan: Scan, { layers, configFolders, isV2 }: OpencodeConfig): Map<string, Definition> {
  const inConfig = everySetting(layers, "agent").flatMap(({ path, value }) =>
    Object.entries(asFields(value)).map(([name, fields]) => ({ name, path, fields: asFields(fields), after: path })),
  );
  const inFiles = configFolders.flatMap((configFolder) =>
    pathsIn([configFolder], "agent", "agents").flatMap((folder) =>
      readDescribed(scan, folder, /\.md$/)
        .filter((file) => !yamlFlaw(file))
        .map((file) => {
          const { document, frontmatter } = file;
          const name = (!isV2 && file.name) || below(folder, document.path).slice(0, -".md".length);
          const fields = isV2 ? agentWithV1Keys(frontmatter.fields) : frontmatter.fields;
          return { name, path: document.path, fields, file, after: childOf(configFolder, "opencode.jsonc") };
        }),
    ),
  );
  // opencode 2 takes a folder's agents right after that folder's config.
  const rank = ({ after }: { after: string }): number => (isV2 ? layers.findIndex(({ path }) => path === after) : 0);
  const all = new Map<string, Definition>();
  for (const definition of [...inConfig, ...inFiles].sort((a, b) => rank(a) - rank(b))) {
    const earlier = all.get(definition.name)?.fields;
    // It forgets an agent that is disabled, so a later definition brings it back.
    const kept = isV2 && earlier?.disable === true ? {} : earlier;
    all.set(definition.name, { ...definition, fields: { ...kept, ...definition.fields } });
  }
  return all;
}

function prompt(scan: Scan, name: string, { fields, path, file }: Definition): Entry[] {
  const trigger = always(`the prompt of the agent ${name}, in place of ${NAME}'s own`);
  if (file) return [{ ...ruleEntry(file, trigger), kind: "instructions" }];
  const text = asText(fields.prompt);
  if (text === undefined) return [];
  const named = /^\{file:([^}]+)\}$/.exec(text)?.[1];
  if (named === undefined) return [{ kind: "instructions", name, ...trigger, ...textInSettings(scan, path, text) }];
  const documents = readFilled(scan, [absolutePath(named, parentOf(path), scan.home)]);
  return documents.map((document) => fileEntry("instructions", document, trigger));
}
