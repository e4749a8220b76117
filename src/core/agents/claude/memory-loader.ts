import { matchesAny } from "../../files/glob";
import { absolutePath, isWithin, nameOf, parentOf } from "../../files/paths";
import type { Document } from "../../text/document";
import type { Entry, EntryKind } from "../entry";
import type { Scan } from "../scan";
import { followImports, importedEntry, type Import, type ImportRules } from "../shared/imports";
import { bodyOf } from "./body";
import { referencesIn } from "./references";
import type { Settings, SettingsScope } from "./settings";

const MAX_HOPS = 4;

/** Stand-ins of the same size for the words that Claude Code puts after each path. */
const LABELS: Readonly<Record<SettingsScope, string>> = {
  managed: "instructions set by managed policy, for all",
  user: "personal instructions that apply to each project",
  project: "shared instructions, committed with the project",
  local: "personal instructions for one project, uncommitted",
};

const UNIMPORTABLE = /\.(?:mdc|mdx|tf|svg|png|pdf)$/i;

/** Loads memory files with their imports. Each real file loads once, whichever way it is reached first. */
export class MemoryLoader {
  private readonly loaded = new Set<string>();
  private readonly isExcluded: (path: string) => boolean;

  constructor(
    readonly scan: Scan,
    settings: Settings,
    private readonly isOutsideApproved: boolean,
  ) {
    this.isExcluded = matchesAny(settings.list("claudeMdExcludes"));
  }

  /** The file and then its imports, depth first. None when it is missing, empty, excluded or loaded already. */
  async load(path: string, scope: SettingsScope, kind: EntryKind, reason: string): Promise<Entry[]> {
    const { scan, loaded } = this;
    const found = await scan.find(path);
    if (!found || loaded.has(found.realPath) || (scope !== "managed" && this.isExcluded(path))) return [];
    const document = await scan.read(path);
    if (!document) return [];
    const imports = await followImports(scan, document, this.importRules(scope));
    const entries = (nested: readonly Import[]): Entry[] =>
      nested.flatMap((one) =>
        one.document && !this.isExcluded(one.path)
          ? [...withBody(importedEntry(scan, one, one.document), one.document, scope), ...entries(one.imports)]
          : [],
      );
    return [...withBody({ kind, tier: "always", path, document, reason }, document, scope), ...entries(imports)];
  }

  mayReach(realPath: string, scope: SettingsScope): boolean {
    return scope === "user" || this.isOutsideApproved || isWithin(this.scan.cwd, realPath);
  }

  private importRules(scope: SettingsScope): ImportRules {
    return {
      agentName: "Claude Code",
      maxHops: MAX_HOPS,
      loaded: this.loaded,
      referencesIn,
      resolve: (target, importer) => absolutePath(target, parentOf(importer.realPath), this.scan.home),
      refusal: (path, realPath) => {
        if (!this.mayReach(realPath, scope)) return "it is outside the start folder, which each user has to approve";
        return UNIMPORTABLE.test(nameOf(path)) ? "it does not import files of this type" : undefined;
      },
    };
  }
}

function withBody(entry: Omit<Entry, "parts">, document: Document, scope: SettingsScope): Entry[] {
  const { excerpts, unsent } = bodyOf(document);
  if (excerpts.length === 0) return [];
  return [{ ...entry, parts: [`Contents of ${entry.path} (${LABELS[scope]}):\n\n`, ...excerpts], unsent }];
}
