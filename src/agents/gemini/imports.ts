import { LIMITS } from "../../files/files";
import { isWithin, parentOf } from "../../files/paths";
import { trimmed, wholeOf, type Document, type Span } from "../../base/text/document";
import { excerpt, type Entry, type Part } from "../entry";
import type { Scan } from "../scan";
import {
  followImports,
  importedEntry,
  withPasted,
  type Import,
  type ImportRules,
  type Reference,
} from "../shared/imports";
import type { Trigger } from "../shared/triggers";
import { markedFolders } from "../shared/walk";
import { referencesIn } from "./references";
import { NAME } from "./settings";

const MAX_HOPS = 5;

interface Options {
  readonly isFlat: boolean;
  /** Imports may not leave the nearest folder that has one of these, or with none the file's own folder. */
  readonly markers: readonly string[];
  /** Of the importing file. What it imports is sent when it is. */
  readonly trigger: Trigger;
}

/** A context file's text, trimmed, with its imports. */
export function expandImports(scan: Scan, document: Document, options: Options): Part[] {
  const { tier, patterns } = options.trigger;
  const [boundary = scan.root] = markedFolders(scan, options.markers, parentOf(document.path));
  const realBoundary = scan.find(boundary)?.realPath ?? boundary;
  const rules: ImportRules = {
    agentName: NAME,
    maxHops: MAX_HOPS,
    atSign: { escapesSpaces: false },
    referencesIn: (file) => referencesPastBom(scan, file),
    forgetsStart: true,
    refusal: (_, realPath) =>
      isWithin(realBoundary, realPath)
        ? undefined
        : `it is outside ${boundary === scan.root ? "the project" : scan.display(boundary)}. Move it inside`,
  };
  const entryFor = (imported: Import, file: Document, parts: readonly Part[]): Entry => ({
    ...importedEntry(scan, imported, file),
    tier,
    patterns,
    parts,
  });

  /** Each import takes the place of its reference, and each that fails leaves a comment. */
  function tree(file: Document, span: Span, imports: readonly Import[], hops: number): Part[] {
    return withPasted(file, span, hops < MAX_HOPS ? imports : [], (imported) => {
      const { target } = imported.reference;
      if (!imported.document) return [failure(imported, boundary)];
      const body = tree(imported.document, wholeOf(imported.document), imported.imports, hops + 1);
      const parts = [`<!-- Imported from: ${target} -->\n`, ...body, `\n<!-- End of import from: ${target} -->`];
      return [entryFor(imported, imported.document, parts)];
    });
  }

  /** References stay as they are, and each file follows once. */
  function flat(file: Document, label: string, imports: readonly Import[]): Part[] {
    const following = imports.flatMap((imported) =>
      imported.document
        ? entryFor(imported, imported.document, ["\n\n", ...flat(imported.document, imported.path, imported.imports)])
        : [],
    );
    return [`--- File: ${label} ---\n`, excerpt(file, trimmed(file)), `\n--- End of File: ${label} ---`, ...following];
  }

  const flatRules = { ...rules, maxHops: LIMITS.folderDepth, loaded: new Set<string>() };
  const imports = followImports(scan, document, options.isFlat ? flatRules : rules);
  return options.isFlat
    ? flat(document, parentOf(document.path), imports)
    : tree(document, trimmed(document), imports, 0);
}

function failure({ outcome, isFolder, path, reference: { target } }: Import, boundary: string): string {
  if (outcome === "repeat") return `<!-- File already processed: ${target} -->`;
  const error = isFolder
    ? "EISDIR: illegal operation on a directory, read"
    : `ENOENT: no such file or directory, access '${path}'`;
  const isOutside = outcome === "refused" || !isWithin(boundary, path);
  return `<!-- Import failed: ${target} - ${isOutside ? "Path outside the project" : error} -->`;
}

/** An import needs white space before it, and Gemini takes a byte order mark for a letter. */
function referencesPastBom(scan: Scan, document: Document): readonly Reference[] {
  const references = referencesIn(document);
  const [first, ...rest] = references;
  if (!document.hasBom || first?.start !== 0) return references;
  const message = `${NAME} does not import ${first.target}: a byte order mark stands before the @. Save the file as UTF-8 without one.`;
  scan.note({ code: "broken-import", path: document.path, line: 1, message });
  return rest;
}
