import { dirname, isAbsolute, join, normalize } from "pathe";

/** Whether `path` is `folder` or lies under it. */
export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}

/** `path` as seen from a folder that holds it. The folder itself is ".". */
export function below(folder: string, path: string): string {
  return path.slice(folder.length).replace(/^\//, "") || ".";
}

/** Joins without normalising, for a name that came from a listing: it may hold a backslash. */
export function childOf(folder: string, name: string): string {
  return folder.endsWith("/") ? folder + name : `${folder}/${name}`;
}

export function parentOf(path: string): string {
  const cut = path.lastIndexOf("/");
  const parent = path.slice(0, cut);
  return cut > 0 && !parent.endsWith(":") && !isShareRoot(path) ? parent : topOf(path);
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** "/", a drive ("C:/") or a network share ("//server/share"). */
export function topOf(path: string): string {
  return /^\/\/[^/]+\/[^/]+|^[A-Za-z]:\//.exec(path)?.[0] ?? "/";
}

/** The folders from `top` down to `folder`, both included. Without `top`, from the top of the file system. */
export function foldersDownTo(folder: string, top: string = topOf(folder)): string[] {
  const folders = [folder];
  for (let at = folder; at !== top && at !== topOf(at);) folders.unshift((at = parentOf(at)));
  return folders;
}

/** A path as people type it: relative to `base`, from `~`, or absolute, with either kind of slash. */
export function absolutePath(typed: string, base: string, home: string): string {
  const path = typed.replaceAll("\\", "/");
  if (path === "~" || path.startsWith("~/")) return withoutFinalSlash(join(home, path.slice(1)));
  return withoutFinalSlash(isAbsolute(path) ? normalize(path) : join(base, path));
}

/** A path that is written in `file`, such as an import or a link. */
export function besideFile(file: string, written: string): string {
  return withoutFinalSlash(isAbsolute(written) ? normalize(written) : join(dirname(file), written));
}

/** A path as reports give it: relative to the root, else from `~`, else absolute. `absolutePath` reverses it. */
export function displayPath(path: string, root: string, home: string): string {
  if (isWithin(root, path)) return below(root, path).replace(/^~(?=\/|$)/, "./~");
  return isWithin(home, path) && home !== topOf(home) ? `~${path.slice(home.length)}` : path;
}

/** Whether a path as reports give it lies in the project. */
export function isInRoot(displayed: string): boolean {
  return !isAbsolute(displayed) && !/^~(?:\/|$)/.test(displayed);
}

function withoutFinalSlash(path: string): string {
  return path.endsWith("/") && path !== topOf(path) ? path.slice(0, -1) : path;
}

function isShareRoot(path: string): boolean {
  return path.startsWith("//") && path === topOf(path);
}
