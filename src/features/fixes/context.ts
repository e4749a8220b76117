import type { Audit } from "../../audit/audit";
import type { Auditor } from "../../audit/auditor";
import { loadedBy, onDisk, type Loaded } from "../../audit/loaded";
import type { Measurement } from "../../audit/measurement";
import { attempted } from "../../base/errors";
import { addTo, onceForEach } from "../../base/lists";
import { decodeAsUtf8 } from "../../base/text/decode";
import { documentOf, type Document } from "../../base/text/document";
import { indexEntryOf } from "../../files/checkout";
import { isIgnored } from "../../files/crawl";
import { LIMITS } from "../../files/files";
import { displayPath, isWithin } from "../../files/paths";
import type { View } from "../../files/views";

/** A file as it is before any step. There is one object for each. */
export interface Source {
  /** A real path. */
  readonly path: string;
  /** As a report gives it. */
  readonly name: string;
  readonly document: Document;
}

/** A file as one report loads it. */
export interface Load extends Loaded {
  readonly measurement: Measurement;
  readonly source: Source;
}

/** The workspace, as fixes look at it. */
export interface Context extends View {
  readonly auditor: Auditor;
  readonly audit: Audit;
  readonly root: string;
  /** Each time that a report loads a file, in the order that they are sent. */
  readonly loads: ReadonlyMap<Source, readonly Load[]>;
  /** A real path as a report gives it. */
  readonly nameOf: (path: string) => string;
  /** Undefined where there is no file of text at this real path. */
  readonly sourceAt: (path: string) => Source | undefined;
  /** Whether git keeps the file at this real path from the team. It need not exist. */
  readonly isIgnored: (path: string) => boolean;
  /** Which files are searched for links to what moves. The loaded ones are enough to measure a step, but not to take it. */
  readonly linksFrom: "loaded" | "project";
}

export function contextOf(auditor: Auditor, linksFrom: Context["linksFrom"] = "project"): Context {
  const audit = auditor.measure();
  const { root, home, hasGit } = audit.workspace;
  const nameOf = (path: string): string => displayPath(path, root, home);
  const loaded = new Map<string, Source>();
  const loads = new Map<Source, Load[]>();
  for (const measurement of audit.measurements) {
    for (const { row, document, scope } of loadedBy(measurement)) {
      const path = onDisk(audit.workspace, row, document);
      const source = loaded.get(path) ?? { path, name: nameOf(path), document };
      loaded.set(path, source);
      addTo(loads, source, { row, document, scope, measurement, source });
    }
  }

  // Past the memo, so that none is kept or watched.
  const { files, excludes } = auditor.memo.context;
  const read = onceForEach((path: string): Source | undefined => {
    const stat = attempted(() => files.stat(path));
    const content =
      stat?.kind === "file" && stat.size <= LIMITS.fileBytes && attempted(() => decodeAsUtf8(files.read(path)));
    return content ? { path, name: nameOf(path), document: documentOf(content, path, path) } : undefined;
  });
  const sourceAt = (path: string): Source | undefined => loaded.get(path) ?? read(path);
  const { view, memo } = auditor;
  const ignores = onceForEach((path: string): boolean => {
    if (!isWithin(root, path)) return false;
    return isIgnored(view.files, root, path, hasGit ? excludes?.(root) : "") && !indexEntryOf(memo, root, path);
  });
  return { ...view, auditor, audit, root, loads, nameOf, sourceAt, isIgnored: ignores, linksFrom };
}

/** The loads that send a file with every request. */
export function sendersOf({ loads }: Context, source: Source): Load[] {
  return loads.get(source)?.filter(({ row }) => row.entry.tier === "always") ?? [];
}

/** Also through a glob or a folder, where it has no `listedIn`. */
export function isNamedInSettings({ entry }: Loaded["row"]): boolean {
  return /^named (?:in|by) /.test(entry.reason);
}
