// A checkout can differ from what is committed: it may leave out a submodule or all but a sparse part, and it may hold a
// link as a file with the target's name. The shared total must not depend on that. Git's index tells, and since it is
// large, it is read only when something on disk points to one of these.
import { attempted } from "../base/errors";
import { step } from "../base/memo";
import type { Files } from "./files";
import { gitFoldersOf, readIndex, textAt, type GitIndex, type IndexEntry } from "./git-index";
import { NO_FILES, overlay } from "./overlay";
import { below, besideFile, childOf, foldersDownTo, parentOf } from "./paths";
import { tracked, type FileMemo } from "./tracked";

const LONGEST_LINK = 260;

/** Something that is committed and not on disk. */
interface Missing {
  readonly kind: IndexEntry["kind"];
  /** With how to get it, as the end of a sentence. */
  readonly why: string;
}

const indexOf = step((memo: FileMemo, root: string) => readIndex(tracked(memo), root));

/** The work tree that holds a path under `root`: that of a submodule, else `root`. */
export function workTreeOf(memo: FileMemo, root: string, path: string): string {
  return foldersDownTo(parentOf(path), root).findLast((folder) => tracked(memo).stat(childOf(folder, ".git"))) ?? root;
}

/** Empty where there is no index that can be read. */
export function committedIn(memo: FileMemo, root: string): GitIndex {
  return attempted(() => indexOf(memo, root)) ?? new Map<string, IndexEntry>();
}

export function indexBytesOf(memo: FileMemo, root: string): number {
  const files = tracked(memo);
  const stat = attempted(() => files.stat(childOf(gitFoldersOf(files, root).own, "index")));
  return stat?.kind === "file" ? stat.size : 0;
}

/** Undefined for a path that git does not track. */
export function indexEntryOf(memo: FileMemo, root: string, path: string): IndexEntry | undefined {
  const workTree = workTreeOf(memo, root, path);
  return attempted(() => indexOf(memo, workTree).get(below(workTree, path)));
}

/** Where a link leads that git has checked out as a plain file, as it does with `core.symlinks=false`. */
export function plainLinkTarget(memo: FileMemo, root: string, path: string): string | undefined {
  const files = tracked(memo);
  const stat = files.stat(path);
  const text = stat?.kind === "file" && stat.size <= LONGEST_LINK ? textAt(files, path) : "";
  const isName = /^\S+$/.test(text) || (/^.+$/.test(text) && attempted(() => files.stat(besideFile(path, text))));
  return isName && indexEntryOf(memo, root, path)?.kind === "link" ? text : undefined;
}

/** What the text of a `.gitmodules` declares. A submodule keeps its name when it is moved. */
export function submodulesIn(text: string): { name: string | undefined; path: string }[] {
  return text.split(/^(?=[ \t]*\[)/m).flatMap((section) => {
    const name = /\[submodule "(.+)"\]/.exec(section)?.[1];
    return [...section.matchAll(/^\s*path\s*=\s*"?(.+?)"?\s*$/gm)].map(([, path = ""]) => ({ name, path }));
  });
}

/** By real path. */
const missingOf = step((memo: FileMemo, root: string): ReadonlyMap<string, Missing> => {
  const files = tracked(memo);
  const missing = new Map<string, Missing>();

  function addFrom(workTree: string): void {
    const git = workTree === root ? "git" : `git -C ${shellWord(below(root, workTree))}`;
    const isSparse = attempted(() => files.stat(childOf(gitFoldersOf(files, workTree).own, "info/sparse-checkout")));
    for (const [path, { kind, isSkipped }] of isSparse ? indexOf(memo, workTree) : []) {
      if (!isSkipped) continue;
      const folder = kind === "folder" ? path : path.slice(0, Math.max(0, path.lastIndexOf("/")));
      const command = `${git} sparse-checkout add ${shellWord(folder || `/${path}`)}`;
      missing.set(childOf(workTree, path), { kind, why: `this sparse checkout leaves it out. Run "${command}"` });
    }
    for (const { path } of submodulesIn(textAt(files, childOf(workTree, ".gitmodules")))) {
      const folder = childOf(workTree, path);
      if (path.split("/").some((name) => ["", ".", ".."].includes(name))) continue;
      if (files.stat(folder)?.kind === "folder" && attempted(() => files.list(folder))?.length !== 0) addFrom(folder);
      else if (indexOf(memo, workTree).get(path)?.kind === "submodule") {
        const command = `${git} submodule update --init ${shellWord(path)}`;
        const why = `the submodule ${below(root, folder)} is not checked out. Run "${command}"`;
        missing.set(folder, { kind: "submodule", why });
      }
    }
  }

  addFrom(root);
  return missing;
});

/** The names of what is missing, as files that no one reads. */
const standInsOf = step((memo: FileMemo, root: string) => {
  const standIn = new Uint8Array(1);
  return overlay(NO_FILES, new Map([...missingOf(memo, root).keys()].map((path) => [path, standIn])));
});

/** The files as a whole checkout has them. What is missing is listed, and reading it fails with how to get it. */
export function checkoutFiles(memo: FileMemo, root: string): Files {
  const files = tracked(memo);
  const missing = missingOf(memo, root);
  const linked: Files = {
    ...files,
    stat(path) {
      const target = path.startsWith(childOf(root, "")) ? plainLinkTarget(memo, root, path) : undefined;
      return target === undefined ? files.stat(path) : { kind: "link", target };
    },
  };
  if (missing.size === 0) return linked;

  const standIns = standInsOf(memo, root);
  const refuse = (path: string): never => {
    throw new Error(missing.get(path)?.why);
  };
  const isUnlisted = (folder: string): boolean => ["folder", "submodule"].includes(missing.get(folder)?.kind ?? "");
  return {
    stat(path) {
      const found = linked.stat(path);
      if (found) return found;
      if (isUnlisted(parentOf(path))) refuse(parentOf(path));
      if (missing.get(path)?.kind === "link") refuse(path);
      return isUnlisted(path) ? { kind: "folder" } : standIns.stat(path);
    },
    list(folder) {
      if (isUnlisted(folder)) refuse(folder);
      const present = files.stat(folder) ? files.list(folder) : [];
      const names = new Set(present.map(({ name }) => name));
      return [...present, ...standIns.list(folder).filter(({ name }) => !names.has(name))];
    },
    read: (file) => (missing.has(file) && !files.stat(file) ? refuse(file) : files.read(file)),
  };
}

/** For a command that the user is to copy. */
export function shellWord(text: string): string {
  return /^[\w./@+][\w./@+:-]*$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
