// Where the paths in loaded text lead.
import { isCounted } from "../../agents/entry";
import { ONLY, workspaceOf, type AuditMemo } from "../../audit/inputs";
import { excerptsOf, loadedBy, onDisk, type Loaded } from "../../audit/loaded";
import type { Measurement } from "../../audit/measurement";
import { attempted } from "../../base/errors";
import { firstOfEach } from "../../base/lists";
import { lineAt } from "../../base/text/document";
import { contains } from "../../base/text/ranges";
import { absolutePath, below, childOf, isInRoot, isWithin, parentOf } from "../../files/paths";
import { checkoutView } from "../../files/views";
import { mentionsOf, type Mention } from "./mentions";

export interface NamedFile {
  /** From the root, after links. */
  readonly path: string;
  /** The loaded file that names it first, as a report gives it, and the line there. */
  readonly namedIn: string;
  readonly line: number;
}

/**
 * The project's files that its always-loaded text names, by a link or by a path in code or prose. Each comes once. One
 * that is itself loaded is among them.
 */
export function filesNamedIn(memo: AuditMemo, measurement: Measurement): NamedFile[] {
  const { root } = workspaceOf(memo, ONLY);
  const { resolve } = checkoutView(memo, root);
  const fileAt = (path: string): string | undefined => {
    const found = isWithin(root, path) ? attempted(() => resolve(path)) : undefined;
    return found?.stat.kind === "file" && isWithin(root, found.realPath ?? "") ? found.realPath : undefined;
  };
  const named = sharedFiles(measurement)
    .filter(({ row }) => isCounted(row.entry))
    .flatMap((file) => {
      const bases = basesOf(memo, measurement, file);
      const paths = sentMentions(file).filter(({ kind }) => kind === "link" || kind === "path");
      return paths
        .sort((a, b) => a.start - b.start)
        .flatMap(({ name, start }): NamedFile[] => {
          const found = bases.map((base) => fileAt(pathOf(base, name.replace(/^@/, "")))).find(Boolean);
          return found
            ? [{ path: below(root, found), namedIn: file.row.path, line: lineAt(file.document, start) }]
            : [];
        });
    });
  return firstOfEach(named, ({ path }) => path);
}

/** A personal file serves many projects, so what it names need not be in this one. */
export function sharedFiles(measurement: Measurement): Loaded[] {
  return loadedBy(measurement).filter(
    ({ row, scope }) => scope === "project" && row.entry.tier !== "manual" && isInRoot(row.target ?? row.path),
  );
}

export function sentMentions({ row, document }: Loaded): Mention[] {
  const excerpts = excerptsOf(row);
  if (excerpts.length === 0) return [];
  return mentionsOf(document).filter((mention) => excerpts.some((excerpt) => contains(excerpt, mention)));
}

/** The real paths of the folders that a path in this file may start from, its own first. */
export function basesOf(memo: AuditMemo, { report }: Measurement, { row, document }: Loaded): string[] {
  const workspace = workspaceOf(memo, ONLY);
  const { root, home } = workspace;
  const own = [onDisk(workspace, row, document), childOf(root, row.path)].map(parentOf);
  // A rule in web/.cursor/rules speaks of the files in web.
  const visible = own.map((folder) => root + folder.slice(root.length).replace(/\/\..*/, ""));
  return [...new Set([...own, ...visible, absolutePath(report.cwd, root, home), root])];
}

export function pathOf(base: string, name: string): string {
  return absolutePath(/^(?:[~/\\]|.:)/.test(name) ? `./${name}` : name, base, base);
}
