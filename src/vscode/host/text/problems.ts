import type { Finding, Report } from "../../../audit/report";
import { byCause } from "../../../audit/causes";
import { titleOf } from "../../../audit/labels";

export interface Source<Folder> {
  readonly folder: Folder;
  readonly report: Report;
  /** Spells a report's path so that one file has one spelling in all folders. */
  readonly identify: (path: string) => string;
}

export interface Problem<Folder> {
  readonly folder: Folder;
  readonly finding: Finding;
  /** All the names of its file: CLAUDE.md may be a link to AGENTS.md. */
  readonly paths: readonly string[];
  readonly message: string;
}

/** One problem for each cause, however many agents, start folders and workspace folders share it. */
export function problemsOf<Folder>(sources: readonly Source<Folder>[]): Problem<Folder>[] {
  return byCause(sources, ({ identify }, path) => identify(path)).flatMap((shared) => {
    const [first, ...others] = shared;
    if (!first) return [];
    const { source, finding } = first;
    const differing = others.filter((other) => other.finding.message !== finding.message);
    const names = [...new Set(differing.map((other) => titleOf(other.source.report)))];
    const alike = shared.filter((other) => other.source.folder === source.folder);
    return {
      folder: source.folder,
      finding,
      paths: [...new Set(alike.flatMap((other) => [other.finding.path, other.finding.target ?? other.finding.path]))],
      message: names.length > 0 ? `${finding.message} Also for ${names.join(", ")}.` : finding.message,
    };
  });
}
