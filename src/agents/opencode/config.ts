import { childOf, foldersDownTo, isWithin } from "../../files/paths";
import { compileGlob } from "../../files/glob";
import { asFields, asText } from "../../base/text/fields";
import type { Scan } from "../scan";
import { pathsIn } from "../shared/gather";
import { everySetting, pathFromVariable, readLayers, valueIn, type Layer } from "../shared/layers";
import type { Described } from "../shared/listed";
import { invalidYaml, type Flaw } from "../shared/skills";
import { foldersUpward } from "../shared/walk";
import { hasV2Keys, withV1Keys } from "./v2-config";

export const NAME = "opencode";

const FILE_NAMES = ["opencode.json", "opencode.jsonc"];
const MANAGED_FOLDERS: Readonly<Record<string, string>> = {
  darwin: "/Library/Application Support/opencode",
  win32: "C:/ProgramData/opencode",
};

export interface OpencodeConfig {
  /** opencode 2 is another program, which reads most of the same files. */
  readonly isV2: boolean;
  /** Where the user's AGENTS.md is. OPENCODE_CONFIG_DIR moves that, and adds to everything else. */
  readonly userFolder: string;
  /** From the start folder up to the git root, or without git to the top of the file system. */
  readonly folders: readonly string[];
  readonly readsProject: boolean;
  /** The folders that hold agents, commands and skills, the weakest first. */
  readonly configFolders: readonly string[];
  readonly layers: readonly Layer[];
}

/** It is opencode 2 where the config has keys that only that takes, or where that has set up its service. */
export function readConfig(scan: Scan): OpencodeConfig {
  const usual = childOf(pathFromVariable(scan, "XDG_CONFIG_HOME", "~/.config"), "opencode");
  const [userFolder = usual] = namedBy(scan, "OPENCODE_CONFIG_DIR");
  const folders = foldersUpward(scan);
  const readsProject = !isOn(scan, "OPENCODE_DISABLE_PROJECT_CONFIG");
  const managed = MANAGED_FOLDERS[scan.at.platform] ?? "/etc/opencode";
  const project = readsProject ? folders : [];
  const dotFolders = [...pathsIn([...project, scan.home], ".opencode"), ...namedBy(scan, "OPENCODE_CONFIG_DIR")];
  const files = [
    ...pathsIn([usual], "config.json", ...FILE_NAMES),
    ...namedBy(scan, "OPENCODE_CONFIG"),
    ...pathsIn([...project.toReversed(), ...dotFolders, managed], ...FILE_NAMES),
  ];
  const layers = readLayers(scan, files, "jsonc");
  const isV2 = layers.some(hasV2Keys) || pathsIn([usual, userFolder], "service.json").some((path) => scan.find(path));
  const common = { isV2, userFolder, folders, readsProject };
  if (!isV2) return { ...common, configFolders: [usual, ...dotFolders], layers };

  // Its search does not stop at the git root.
  const above = readsProject ? foldersDownTo(scan.cwd) : [];
  const v2Files = [
    ...pathsIn([managed, userFolder], ...FILE_NAMES),
    ...namedBy(scan, "OPENCODE_CONFIG"),
    ...pathsIn([...above, ...pathsIn(above, ".opencode")], ...FILE_NAMES),
  ];
  return {
    ...common,
    configFolders: [managed, userFolder, ...pathsIn(above, ".opencode")],
    layers: readLayers(scan, v2Files, "jsonc").map(withV1Keys),
  };
}

/** Where a project's instructions are looked for, nearest first. opencode 2 goes up to the home folder if it is in that. */
export function instructionFolders(scan: Scan, { isV2, folders }: OpencodeConfig): readonly string[] {
  if (!isV2) return folders;
  const top = isWithin(scan.home, scan.cwd) ? scan.home : scan.at.hasGit ? scan.root : scan.cwd;
  return foldersDownTo(scan.cwd, top).reverse();
}

function namedBy(scan: Scan, variable: string): string[] {
  return scan.at.env[variable] ? [pathFromVariable(scan, variable, ".")] : [];
}

export function isOn(scan: Scan, ...variables: readonly string[]): boolean {
  return variables.some((variable) => /^(?:1|true)$/i.test(scan.at.env[variable] ?? ""));
}

export function startingAgent({ layers }: OpencodeConfig): string {
  return asText(valueIn(layers, "default_agent")) ?? "build";
}

/**
 * A skill or subagent that `tools` or `permission` denies is not listed. The last rule that matches its name decides, and
 * the starting agent's own rules come last.
 */
export function denialTest(config: OpencodeConfig, tool: "skill" | "task"): (name: string) => boolean {
  const { layers } = config;
  const rulesAt = (...keys: readonly string[]): [string, unknown][] => {
    const isEnabled = valueIn(layers, ...keys, "tools", tool);
    const permissions = everySetting(layers, ...keys, "permission").flatMap(({ value }) => permissionsIn(value));
    return isEnabled === undefined ? permissions : [[tool, isEnabled === false ? "deny" : "allow"], ...permissions];
  };
  const rules = [...rulesAt(), ...rulesAt("agent", startingAgent(config))]
    .filter(([key]) => key === tool || key === "*")
    .flatMap(([, value]) => entriesOf(value))
    .map(([pattern, action]) => ({ glob: compileGlob(withoutSlashes(pattern)), action }));
  return (name) => rules.findLast(({ glob }) => glob.matches(withoutSlashes(name)))?.action === "deny";
}

/** By the name of a tool. A list is several of them in turn, as `withV1Keys` makes it. */
export function permissionsIn(value: unknown): [string, unknown][] {
  return [value].flat().flatMap(entriesOf);
}

/** An action by itself is short for `{ "*": action }`. */
function entriesOf(value: unknown): [string, unknown][] {
  return typeof value === "string" ? [["*", value]] : Object.entries(asFields(value));
}

/** Names are not paths: `*` matches a slash too. */
function withoutSlashes(text: string): string {
  return text.replaceAll("/", " ");
}

/** It repairs an unquoted value that has a colon in its first line. */
export function yamlFlaw(item: Described): Flaw | undefined {
  return invalidYaml(item, (value) => /^(?!["']).*:/.test(value));
}
