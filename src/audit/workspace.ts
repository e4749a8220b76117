import { attempted, messageOf, TokenBudgetError } from "../base/errors";
import { documentOf, type Document } from "../base/text/document";
import type { Configured } from "../config/choices";
import { CONFIG_FILE } from "../config/file-name";
import { parseConfig } from "../config/parse";
import { LIMITS, type Files } from "../files/files";
import { absolutePath, childOf, foldersDownTo, isWithin, parentOf } from "../files/paths";
import { realPathBy, type Resolver } from "../files/resolve";
import type { FileMemo } from "../files/tracked";
import { checkoutView, machineView, type View } from "../files/views";
import type { Counters } from "../tokens/counter";

/** All that an audit takes from the world. */
export interface Machine {
  readonly files: Files;
  readonly home: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly platform: string;
  /** When the analysis started, in epoch milliseconds. Only the personal pass sees it. */
  readonly time: number;
  readonly counters: Counters;
  /** Holds the snapshots of the MCP servers that only this machine has. */
  readonly cacheFolder?: string;
  /** The `User` folder of the editor that this runs in. */
  readonly editorUserFolder?: string;
  /** The rules of git's global ignore file, and then those of the repository's `info/exclude`. */
  readonly excludes?: (root: string) => string;
  /** Asks git what became of the files at or under these paths, which are not on disk. Newest first. */
  readonly removals?: (root: string, paths: readonly string[]) => readonly Removal[];
}

/** A file that was deleted or renamed. Paths are relative to the root. */
export interface Removal {
  readonly path: string;
  readonly renamedTo?: string;
}

/** Its paths are real paths. */
export interface Workspace extends Configured {
  /** The git root, else `cwd`. */
  readonly root: string;
  readonly hasGit: boolean;
  readonly home: string;
  /** The start folder that was picked in the editor, and the root that the pick is relative to. */
  readonly picked?: { readonly folder: string; readonly openedRoot: string };
}

/** Finds the root and the config that apply to a folder. */
export function openWorkspace(memo: FileMemo, givenHome: string, folder: string, configFile?: string): Workspace {
  const { resolve } = machineView(memo);
  const found = resolve(folder);
  if (found?.realPath === undefined || found.stat.kind !== "folder") {
    throw new TokenBudgetError(`${folder} is not a folder. Give the folder that the agent starts in.`);
  }
  const cwd = found.realPath;
  const gitRoot = nearestWith(".git", foldersDownTo(cwd), resolve);
  const root = gitRoot ?? cwd;
  const home = realPathBy(resolve, givenHome) ?? givenHome;
  const place = { cwd, root, hasGit: gitRoot !== undefined, home };

  const view = checkoutView(memo, root);
  const holder = nearestWith(CONFIG_FILE, foldersDownTo(cwd, root), view.resolve);
  const path = configFile === undefined ? holder && childOf(holder, CONFIG_FILE) : absolutePath(configFile, cwd, home);
  if (path === undefined) return { ...place, config: {}, configFolder: cwd };
  const configDocument = readConfig(view, path);
  const configFolder = resolve(parentOf(path))?.realPath ?? cwd;
  return { ...place, config: parseConfig(configDocument), configDocument, configFolder };
}

/**
 * The same, for a start folder that was picked below the opened one. A repository or a config that the command line
 * would find from there decides. A pick that is no longer a folder is ignored.
 */
export function openFromPick(memo: FileMemo, home: string, opened: string, startFolder: string): Workspace {
  const { resolve } = machineView(memo);
  const cwd = realPathBy(resolve, opened) ?? opened;
  const openedRoot = nearestWith(".git", foldersDownTo(cwd), resolve) ?? cwd;
  const found = attempted(() => resolve(absolutePath(`./${startFolder}`, openedRoot, home)));
  const folder = found?.stat.kind === "folder" ? found.realPath : undefined;
  if (folder === undefined || !isWithin(openedRoot, folder)) return openWorkspace(memo, home, opened);

  const own = openWorkspace(memo, home, folder);
  const workspace = own.hasGit || own.configDocument ? own : openWorkspace(memo, home, opened);
  return { ...workspace, cwd, picked: { folder, openedRoot } };
}

function nearestWith(name: string, folders: readonly string[], resolve: Resolver): string | undefined {
  return folders.findLast((folder) => attempted(() => resolve(childOf(folder, name))));
}

function readConfig({ resolve, content }: View, path: string): Document {
  const refuse = (why: string): never => {
    throw new TokenBudgetError(`Cannot read the config ${path}: ${why}.`);
  };
  const found = resolve(path);
  if (found?.realPath === undefined) return refuse('there is no such file. Fix the path, or run "token-budget init"');
  if (found.stat.kind !== "file") return refuse("it is not a file");
  if (found.stat.size > LIMITS.fileBytes) return refuse("it is past the limit of 16 MiB a file");
  try {
    return documentOf(content(found.realPath, "saved"), path, found.realPath);
  } catch (error) {
    return refuse(messageOf(error));
  }
}
