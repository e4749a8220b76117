import { loadedBy, onDisk, type Loaded } from "../../../audit/loaded";
import { positionAt, type Document, type Span } from "../../../base/text/document";
import { removal, wholeLines, type Replacement } from "../../../base/text/edits";
import { linesOf } from "../../../base/text/ranges";
import { isWithin, parentOf } from "../../../files/paths";
import { isImportEditable } from "../../duplicates/removal";
import { addressOf, asAddress, markdownLink } from "../../markdown/links";
import { hasKeptSection } from "../../markdown/protected";
import { whenToRead } from "../pointer";
import { shownPath, type Context, type Draft, type Load, type Proposal, type Subject } from "../proposal";

/** The place that imports a file. */
export interface ImportSite extends Span {
  readonly imported: Loaded;
  readonly document: Document;
  /** The real path of `document`. */
  readonly path: string;
  /** "CLAUDE.md:3:1". */
  readonly name: string;
  readonly scope: Loaded["scope"];
}

/** Each import of the file, on its line, and each import that brings the file in, on its first line. */
export function importProposals(subject: Subject): Proposal[] {
  return subject.imports.flatMap((load) => {
    const site = importSiteOf(subject, load);
    const proposal = site && linkProposal(subject, site);
    if (!proposal || site.path === subject.realPath) return proposal ?? [];
    return subject.loads.includes(load) ? { ...proposal, line: 1, endLine: 1 } : [];
  });
}

export function linkProposal(context: Context, site: ImportSite): Proposal | undefined {
  const { row, document } = site.imported;
  if (row.entry.tier !== "always" || hasKeptSection(document)) return undefined;
  return {
    id: `link-import:${site.name}`,
    kind: "link-import",
    ...linesOf(site.document, site),
    draft: () => ({
      ...draftAt(site, asLink(context, site)),
      action: `Link to ${row.path} instead of importing it in ${row.scan.display(site.document.path)}`,
      reachedBy: "link",
    }),
  };
}

/** Undefined for a file that is not imported, or whose import cannot be rewritten. */
export function importSiteOf(context: Context, imported: Load): ImportSite | undefined {
  const { row, scope, measurement } = imported;
  if (!row.entry.importedAt || !isImportEditable(imported)) return undefined;
  const { document, end } = row.entry.importedAt;
  const start = row.entry.importedAt.start - Number(document.text[row.entry.importedAt.start - 1] === "@");
  const path = onDisk(context.audit.workspace, row, document);
  const { line, column } = positionAt(document, start);
  const isPersonal =
    scope === "user" ||
    (measurement.personal && loadedBy(measurement).find((file) => file.row.id === row.parent)?.scope === "user");
  const name = `${shownPath(context, path)}:${line}:${column}`;
  return { imported, document, path, name, scope: isPersonal ? "user" : "project", start, end };
}

/** An import on a line of its own goes with its line. In a sentence it becomes a link, so that the sentence stands. */
export function withoutImport(context: Context, site: ImportSite): Draft {
  const { document, imported } = site;
  return {
    ...draftAt(site, isAlone(site) ? removal(document, site) : asLink(context, site)),
    action: `Remove the import of ${imported.row.path} from ${imported.row.scan.display(document.path)}`,
  };
}

function draftAt({ path, document, scope, start, end }: ImportSite, replacement: Replacement): Omit<Draft, "action"> {
  const change = { changed: { path, document, replacements: [replacement] } };
  return { change, scope, reference: document.text.slice(start, end) };
}

function asLink({ audit: { workspace } }: Context, site: ImportSite): Replacement {
  const { row, document } = site.imported;
  const file = onDisk(workspace, row, document);
  const isInProject = isWithin(workspace.root, file) && isWithin(workspace.root, site.path);
  const link = markdownLink(row.path, isInProject ? addressOf(file, parentOf(site.path)) : asAddress(row.path));
  return { start: site.start, end: site.end, text: isAlone(site) ? `Read ${link} ${whenToRead(document)}` : link };
}

function isAlone({ document: { text }, start, end }: ImportSite): boolean {
  const line = wholeLines(text, { start, end });
  return /^\s*(?:[-*+]\s+)?$/.test(text.slice(line.start, start)) && text.slice(end, line.end).trim() === "";
}
