// Which of an event's files may be context. It runs after every edit and shell command of a session, before the rest of
// the CLI is loaded, so it imports no agent and no parser. It may take a file for context that is none.
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { EDIT_HOOKS } from "../../agents/edit-hooks";
import { attempted } from "../../base/errors";
import { CONFIG_FILE } from "../../config/file-name";
import { editsIn, fieldsOf, type Edit } from "../../features/hook/event";

/** Prose, anything in a dot folder or with a dot name, and the one agent's settings that has neither. */
const USUAL_CONTEXT = /\.(?:md|mdx|mdc|markdown|txt)$|(?:^|[\\/])\.[^.\\/]|(?:^|[\\/])opencode\.jsonc?$/i;
const IMPORT = /@((?:\\ |[^\s#`*"'<>()[\]])+)/g;
const PATHS_LIST = /"paths"\s*:\s*\[((?:"[^"]*"|[^"\]])*)/g;

/** A file that a shell command names and that is older than this was only read. */
const LONGEST_COMMAND_MS = 10 * 60_000;

export interface EditedContext {
  readonly cwd: string;
  readonly root: string;
  /** With real paths. */
  readonly edits: readonly Edit[];
}

export function editedContext(event: Readonly<Record<string, unknown>>, here: string, home: string): EditedContext {
  const cwd = typeof event.cwd === "string" ? resolve(here, event.cwd) : here;
  const pathOf = (name: string, base: string): string =>
    resolve(
      base,
      name.replace(/^~(?=[\\/])/, () => home),
    );
  const folders = foldersOf(realOf(cwd));
  const root = folders.at(-1) ?? cwd;
  let imported: Set<string> | undefined;
  const edits = editsIn(event).flatMap((edit) => {
    const named = pathOf(edit.path, cwd);
    const stats = attempted(() => statSync(named, { throwIfNoEntry: false }));
    if (!stats?.isFile() || (edit.isGuess && Date.now() - stats.mtimeMs > LONGEST_COMMAND_MS)) return [];
    const path = realOf(named);
    const mayLoad =
      USUAL_CONTEXT.test(basename(named)) ||
      USUAL_CONTEXT.test(relative(root, path)) ||
      folders.some((folder) => prefixesOfPaths(folder).some((prefix) => path.startsWith(pathOf(prefix, folder)))) ||
      (imported ??= importedFrom(folders)).has(path);
    return mayLoad ? { ...edit, path } : [];
  });
  return { cwd, root, edits };
}

export function eventOf(input: string): Readonly<Record<string, unknown>> {
  return fieldsOf(input.trim());
}

/** From a folder up to the git root. Without one, the folder alone. */
function foldersOf(cwd: string): string[] {
  const folders: string[] = [];
  for (let folder = cwd; folder !== folders.at(-1); folder = dirname(folder)) {
    folders.push(folder);
    if (existsSync(join(folder, ".git"))) return folders;
  }
  return [cwd];
}

/** Of the config's `paths`, each up to its first wildcard. */
function prefixesOfPaths(folder: string): string[] {
  const config = textOf(join(folder, CONFIG_FILE)).replace(/^\s*\/\/.*/gm, "");
  return [...config.matchAll(PATHS_LIST)].flatMap(([, list = ""]) =>
    Array.from(list.matchAll(/"([^"*?[{]*)[^"]*"/g), ([, prefix = ""]) => prefix.replaceAll("\\\\", "/")),
  );
}

/** All that follows an `@` in an instruction file, at any depth, whether or not the client would take it for an import. */
function importedFrom(folders: readonly string[]): Set<string> {
  const importers = [...new Set(EDIT_HOOKS.flatMap((hook) => hook.importers))];
  const found = new Set(folders.flatMap((folder) => importers.flatMap((name) => filesAt(join(folder, name)))));
  // A set's loop also visits what is added on the way.
  for (const file of found) {
    for (const [, name = ""] of textOf(file).matchAll(IMPORT)) {
      const path = resolve(dirname(realOf(file)), name.replaceAll("\\ ", " ").replace(/[.,:;!?]+$/, ""));
      if (existsSync(path)) found.add(realOf(path));
    }
  }
  return found;
}

function filesAt(path: string): string[] {
  const stats = attempted(() => statSync(path, { throwIfNoEntry: false }));
  if (!stats?.isDirectory()) return stats ? [realOf(path)] : [];
  return readdirSync(path, { recursive: true, encoding: "utf8" }).map((name) => join(path, name));
}

/** Empty for anything but a plain file. Without its NULs, UTF-16 reads well enough. */
function textOf(path: string): string {
  const isFile = attempted(() => statSync(path, { throwIfNoEntry: false })?.isFile());
  return (isFile && attempted(() => readFileSync(path, "utf8").replaceAll("\0", ""))) || "";
}

function realOf(path: string): string {
  return attempted(() => realpathSync.native(path)) ?? path;
}
