import { matchesAny } from "../../files/glob";
import { asList } from "../../base/text/fields";
import { absolutePath, isWithin, parentOf } from "../../files/paths";
import type { Document } from "../../base/text/document";
import type { Entry, EntryKind } from "../entry";
import type { Scan } from "../scan";
import { usableGlobs } from "../shared/globs";
import { followImports, importedEntry, noteUnlexed, type Import, type ImportRules } from "../shared/imports";
import { bodyOf } from "./body";
import { whySkipped } from "./importable";
import { readDenial } from "./permissions";
import { referencesIn } from "./references";
import { readProjectState, type Scope, type Settings } from "./settings";

const MAX_HOPS = 4;

/** Stand-ins of the same size for the words that Claude Code puts after each path. */
const LABELS: Readonly<Record<Scope, string>> = {
  managed: "instructions set by managed-policy files",
  user: "personal instructions that apply to each project too",
  project: "shared instructions, committed with the project",
  local: "personal instructions for one project, not committed",
};

export const OUTSIDE = "it is outside the start folder, which each user has to approve";

/** Loads memory files with their imports. Each real file loads once, whichever way it is reached first. */
export class MemoryLoader {
  /** Real paths. */
  readonly loaded = new Set<string>();
  private readonly isOutsideApproved: boolean;
  private readonly matchesExcludes: (path: string) => boolean;
  private readonly isReadDenied: (path: string) => boolean;

  constructor(
    readonly scan: Scan,
    settings: Settings,
  ) {
    this.isOutsideApproved = readProjectState(scan, settings.checkout).hasClaudeMdExternalIncludesApproved === true;
    this.isReadDenied = readDenial(scan, settings);
    this.matchesExcludes = matchesAny(
      settings.layers.flatMap(({ path, fields }) => usableGlobs(scan, path, asList(fields.claudeMdExcludes))),
    );
  }

  /** The file and then its imports, depth first. None when it is missing, empty, excluded or loaded already. */
  load(path: string, scope: Scope, kind: EntryKind, reason: string): Entry[] {
    const { scan } = this;
    const found = scan.find(path);
    if (!found || this.loaded.has(found.realPath) || this.isExcluded(path, scope)) return [];
    // A rule is known by the path that its link leads to.
    const named = kind === "rule" ? found.realPath : path;
    const why =
      this.whyDenied([path, found.realPath], scope) ??
      whySkipped(named, found.stat.kind === "file" ? found.stat.size : 0);
    if (why !== undefined) this.noteSkipped(path, why);
    const document = why === undefined ? scan.read(path) : undefined;
    if (!document) return [];

    const entriesOf = (imports: readonly Import[]): Entry[] =>
      imports.flatMap((one) => {
        if (!one.document) return [];
        const entry = importedEntry(scan, one, one.document);
        return [...withBody(scan, entry, one.document, headingOf(one.path, scope)), ...entriesOf(one.imports)];
      });
    return [
      ...withBody(scan, { kind, tier: "always", path, document, reason }, document, headingOf(named, scope)),
      ...entriesOf(followImports(scan, document, this.importRules(scope))),
    ];
  }

  mayReach(realPath: string, scope: Scope): boolean {
    return scope === "user" || this.isOutsideApproved || isWithin(this.scan.cwd, realPath);
  }

  noteSkipped(path: string, why: string): void {
    const message = `Claude Code does not load ${this.scan.display(path)}: ${why}.`;
    this.scan.note({ code: "not-loaded", path, message });
  }

  private isExcluded(path: string, scope: Scope): boolean {
    return scope !== "managed" && this.matchesExcludes(path);
  }

  private whyDenied(paths: readonly string[], scope: Scope): string | undefined {
    const isDenied = (scope === "project" || scope === "local") && paths.some(this.isReadDenied);
    return isDenied ? "a Read rule in permissions.deny covers it. Narrow the rule" : undefined;
  }

  private importRules(scope: Scope): ImportRules {
    return {
      agentName: "Claude Code",
      maxHops: MAX_HOPS,
      atSign: { escapesSpaces: true },
      leavesProject: true,
      loaded: this.loaded,
      referencesIn: (document) => referencesIn(this.scan, document),
      resolve: (target, importer) => absolutePath(target, parentOf(importer.realPath), this.scan.home),
      isExcluded: (path) => this.isExcluded(path, scope),
      refusal: (path, realPath, _target, bytes) =>
        this.mayReach(realPath, scope) ? (this.whyDenied([path, realPath], scope) ?? whySkipped(path, bytes)) : OUTSIDE,
    };
  }
}

export function headingOf(path: string, scope: Scope): string {
  return `Contents of ${path} (${LABELS[scope]}):\n\n`;
}

function withBody(scan: Scan, entry: Omit<Entry, "parts">, document: Document, heading: string): Entry[] {
  noteUnlexed(scan, document, /@|<!--/);
  const { excerpts, unsent } = bodyOf(document);
  return excerpts.length === 0 ? [] : [{ parts: [heading, ...excerpts], unsent, ...entry }];
}
