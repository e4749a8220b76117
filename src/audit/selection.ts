import type { Agent } from "../agents/agent";
import { EDIT_HOOKS } from "../agents/edit-hooks";
import { agentById, AGENTS } from "../agents/registry";
import type { Scan } from "../agents/scan";
import { HOOK_COMMAND } from "../agents/shared/edit-hook";
import { commandsOf } from "../agents/shared/layers";
import { asFields, fieldAt } from "../base/text/fields";
import { ConfigError, problemAt } from "../config/parse";
import { attempted, TokenBudgetError } from "../base/errors";
import { isSameData, step } from "../base/memo";
import { compileGlob, isGlob } from "../files/glob";
import { absolutePath, childOf, foldersDownTo, isWithin, nameOf, parentOf } from "../files/paths";
import { resolveModel } from "../models/catalog";
import type { Observation } from "./findings";
import type { AuditMemo, ONLY } from "./inputs";
import { Passes, type Run } from "./passes";
import { configNote } from "./unmatched";

/** How deep `**` reaches in a start folder's glob. */
const GLOBSTAR_DEPTH = 4;

export interface StartFolders {
  /** Real paths. */
  readonly folders: readonly string[];
  /** About the patterns that match none. Every report has them. */
  readonly noted: readonly Observation[];
}

/** The folders that agents are taken to start in. */
export const startFoldersOf = step((memo: AuditMemo, _: typeof ONLY): StartFolders => {
  const passes = new Passes(memo);
  const { options, workspace } = passes;
  const { cwd, root, configDocument } = workspace;
  const scan = passes.wholeCheckout(lookOnly(cwd));
  if (options.paths?.length) return { folders: [cwd], noted: [] };
  if (workspace.picked) return { folders: [workspace.picked.folder], noted: [] };

  const choices = passes.choices();
  const isInConfig = !choices.local.has("startFolders");
  // No start folder is near a config that is kept outside the project.
  const base = isWithin(root, choices.baseOf("startFolders")) ? choices.baseOf("startFolders") : root;
  const folders = new Set<string>();
  const noted: Observation[] = [];
  for (const [at, pattern] of (choices.shared("startFolders") ?? []).entries()) {
    const matched = foldersAt(scan, base, pattern);
    const kept = matched.filter((folder) => !passes.isExcluded(folder));
    for (const folder of kept) folders.add(folder);
    if (kept.length > 0) continue;
    if (matched.length > 0 || isGlob(pattern)) {
      const why = matched.length > 0 ? 'only folders that "exclude" leaves out' : "no folder to start in";
      const note = configNote(workspace, pattern, `${pattern} matches ${why}. Fix or remove it.`);
      if (note && isInConfig) noted.push({ line: 1, ...note, path: scan.display(note.path) });
      continue;
    }
    const message = `The start folder ${JSON.stringify(pattern)} is not a folder in the project. Fix or remove it.`;
    throw isInConfig && configDocument
      ? new ConfigError([problemAt(configDocument, ["startFolders", at], message)])
      : new TokenBudgetError(message);
  }
  return { folders: folders.size > 0 ? [...folders] : [cwd], noted };
}, isSameData);

/** The agents to report on from one start folder. */
export const agentsFor = step((memo: AuditMemo, cwd: string): Agent[] => {
  const passes = new Passes(memo);
  const { options } = passes;
  const asked = options.agent === undefined ? undefined : agentById(options.agent);
  if (options.paths?.length && asked && asked.id !== "custom") {
    throw new TokenBudgetError(
      `Paths are measured by themselves, as the agent "custom". Leave out the paths or the agent.`,
    );
  }
  if (options.paths?.length) return [agentById("custom")];
  if (asked) return [asked];

  const listed = passes.choices().shared("activeAgents");
  const scan = options.user ? passes.personal(lookOnly(cwd)) : passes.project(lookOnly(cwd));
  return AGENTS.filter((agent) => {
    const hasPaths = agent.id === "custom" && passes.namedPaths(agent, passes.choices(agent)).length > 0;
    return (
      hasPaths || options.extraAgents?.includes(agent.id) || (listed?.includes(agent.id) ?? hasOwnFile(scan, agent))
    );
  });
});

/**
 * Letter case is ignored, so that an agent can say that it does not load "claude.md". A folder that cannot be listed
 * may hold such a file, and the agent's report then tells of it.
 */
function hasOwnFile(scan: Scan, agent: Agent): boolean {
  for (const folder of foldersDownTo(scan.cwd, scan.root)) {
    for (const path of agent.ownFiles.map((file) => childOf(folder, file))) {
      const wanted = nameOf(path).toLowerCase();
      const notesBefore = scan.notes.length;
      const isThere = scan.names(parentOf(path)).some((name) => name.toLowerCase() === wanted);
      if (isThere && !holdsOnlyOurHook(scan, agent, path)) return true;
      if (scan.notes.slice(notesBefore).some(({ code }) => code === "unreadable")) return true;
    }
  }
  return false;
}

/** `init --hooks` writes a file for each client, which does not show that the team uses that client. */
function holdsOnlyOurHook(scan: Scan, { id }: Agent, path: string): boolean {
  const hook = EDIT_HOOKS.find(({ agent }) => agent === id);
  const file = hook && childOf(scan.root, hook.file);
  if (!file || (path !== file && (path !== parentOf(file) || scan.names(path).length > 1))) return false;
  const settings = attempted((): unknown => JSON.parse(scan.read(file)?.text ?? ""));
  const hooks = fieldAt(settings, "hooks");
  const commands = commandsOf(fieldAt(hooks, hook.event));
  const isAlone = [settings, hooks].every((value) => Object.keys(asFields(value)).length === 1);
  return isAlone && commands.length === 1 && commands.every((command) => command.includes(HOOK_COMMAND));
}

function foldersAt(scan: Scan, base: string, pattern: string): string[] {
  const literal = scan.find(absolutePath(pattern, base, scan.home));
  let folders = literal?.stat.kind === "folder" ? [literal.realPath] : [];
  if (folders.length === 0 && isGlob(pattern)) {
    folders = [base];
    for (const step of pattern.split(/[\\/]/).filter((name) => name !== "" && name !== ".")) {
      folders = step === "**" ? descendants(scan, folders) : subfolders(scan, folders, step);
    }
  }
  return folders.filter((folder) => isWithin(scan.root, folder));
}

function subfolders(scan: Scan, folders: readonly string[], step: string): string[] {
  const glob = compileGlob(step);
  const isHidden = (name: string): boolean => name !== step && (name.startsWith(".") || name === "node_modules");
  const children = folders.map((folder) => scan.list(folder)).flat();
  const wanted = children.filter(
    ({ name, found }) => found.stat.kind === "folder" && !isHidden(name) && glob.matches(name),
  );
  return [...new Set(wanted.map(({ found }) => found.realPath))];
}

function descendants(scan: Scan, folders: readonly string[], depth = GLOBSTAR_DEPTH): string[] {
  if (depth === 0 || folders.length === 0) return [...folders];
  return [...new Set([...folders, ...descendants(scan, subfolders(scan, folders, "*"), depth - 1)])];
}

/** For a scan that only looks at what exists. */
export function lookOnly(cwd: string): Run {
  return { cwd, model: resolveModel({ contextWindow: 1 }), count: () => 0 };
}
