import { isAbsolute } from "pathe";

/** Whether `path` is `folder` or lies under it. */
export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}

/** `path` as seen from a folder that holds it. The folder itself is ".". */
export function below(folder: string, path: string): string {
  return path.slice(path[folder.length] === "/" ? folder.length + 1 : folder.length) || ".";
}

/** Joins without normalising, for a name that came from a listing: it may hold a backslash. */
export function childOf(folder: string, name: string): string {
  return folder.endsWith("/") ? folder + name : `${folder}/${name}`;
}

/** The same for all spellings that Windows or macOS take for one path. */
export function foldCase(path: string): string {
  return path.normalize().toLowerCase();
}

export function parentOf(path: string): string {
  const [cut, top] = [path.lastIndexOf("/"), topOf(path)];
  return cut >= top.length ? path.slice(0, cut) : top;
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** "/", a drive ("C:/") or a network share ("//server/share"). */
export function topOf(path: string): string {
  if (path[0] === "/" && path[1] !== "/") return "/";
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
  const isFromHome = typed[0] === "~" && /^~(?:[\\/]|$)/.test(typed);
  return isFromHome ? resolvedFrom(home, `.${typed.slice(1)}`) : resolvedFrom(base, typed);
}

/** A path that is written in `file`, such as an import or a link. */
export function besideFile(file: string, written: string): string {
  return resolvedFrom(parentOf(file), written);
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

/** Only what was written is normalised, since `folder` may have a backslash in a name. ".." stops at the top. */
function resolvedFrom(folder: string, written: string): string {
  const path = written.replaceAll("\\", "/").replace(/^[a-z]:(?=\/)/, (drive) => drive.toUpperCase());
  const whole = isAbsolute(path) ? path : childOf(folder, path);
  if (!/\/\.{0,2}(?:\/|$)/.test(whole)) return whole;
  const top = topOf(whole);
  const names: string[] = [];
  for (const name of below(top, whole).split("/")) {
    if (name === "..") names.pop();
    else if (name !== "" && name !== ".") names.push(name);
  }
  return names.length > 0 ? childOf(top, names.join("/")) : top;
}
