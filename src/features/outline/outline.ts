import type { AgentId } from "../../config/agent-ids";
import { isCounted, type Tier } from "../../agents/entry";
import { displayPath } from "../../files/paths";
import { sum } from "../../base/lists";
import type { Audit } from "../../audit/audit";
import type { Measurement } from "../../audit/measurement";
import { lostIn } from "../../audit/rows";
import type { Workspace } from "../../audit/workspace";
import type { Span } from "../../base/text/document";
import type { CounterKind } from "../../base/text/numbers";
import { loadedBy, withImports, type Loaded } from "../../audit/loaded";
import { linesOf, rangeOf, type Lines, type Range } from "../../base/text/ranges";
import type { Counter } from "../../tokens/counter";
import { headingsOf } from "../markdown/headings";
import { weightsOf } from "./weights";

/** `line` is the heading's, and `endLine` the last of its subsections. */
export interface HeadingWeight extends Lines {
  readonly depth: number;
  readonly title: string;
  /** What is sent of it and of its subsections, without what they import. */
  readonly tokens: number;
}

export interface ImportWeight {
  readonly range: Range;
  /** As a report gives it. */
  readonly path: string;
  /** With all that it imports in turn. */
  readonly tokens: number;
  readonly files: number;
}

export interface UnsentRange {
  readonly range: Range;
  readonly reason: string;
  /** True when a cap cut it off, false when the agent leaves it out by design. */
  readonly isCut: boolean;
}

/** What one report makes of one file. Plain data. */
export interface Outline {
  readonly agent: AgentId;
  readonly name: string;
  readonly cwd: string;
  readonly counterKind: CounterKind;
  readonly tier: Tier;
  readonly scope: "project" | "user";
  readonly reason: string;
  /** How many times the agent loads it. Every count here covers them all. */
  readonly copies: number;
  /** With its wrapper and without its imports. For the tiers that are not counted, what it would add. */
  readonly tokens: number;
  /** Of `total`. */
  readonly share: number;
  readonly lostTokens: number;
  readonly headings: readonly HeadingWeight[];
  readonly imports: readonly ImportWeight[];
  readonly unsent: readonly UnsentRange[];
  /** Of the headings and imports that a quick fix is offered on. */
  readonly fixableLines: readonly number[];
}

/** Is given a file and the files that it imports. */
type FixableLines = (file: Loaded, imported: readonly Loaded[], counter: Counter) => number[];

/** An outline for each report that loads the file at this real path. */
export function outlineOf({ workspace, measurements }: Audit, realPath: string, fixable: FixableLines): Outline[] {
  return measurements.flatMap((measurement) => outlineFor(workspace, measurement, realPath, fixable) ?? []);
}

function outlineFor(
  workspace: Workspace,
  measurement: Measurement,
  realPath: string,
  fixable: FixableLines,
): Outline | undefined {
  const { report, counter } = measurement;
  const files = loadedBy(measurement);
  const wanted = displayPath(realPath, workspace.root, workspace.home);
  const loads = files.filter(({ row, document }) => row.scan.display(document.realPath) === wanted);
  const first =
    loads.find(({ row }) => row.entry.tier === "always") ?? loads.find(({ row }) => isCounted(row.entry)) ?? loads[0];
  if (!first) return undefined;

  const { row, document, scope } = first;
  const copies = loads.filter((load) => isCounted(load.row.entry) === isCounted(row.entry));
  const shared = copies.filter((copy) => copy.scope === "project" && isCounted(copy.row.entry));
  const weights = copies.map((copy) => weightsOf(copy, counter));
  const headings = headingsOf(document);
  const ownTokens = headings.map((_, at) => sum(weights.map((weight) => weight.headings[at] ?? 0)));
  return {
    agent: report.agent,
    name: report.name,
    cwd: report.cwd,
    counterKind: counter.kind,
    tier: row.entry.tier,
    scope,
    reason: row.entry.reason,
    copies: copies.length,
    tokens: tokensIn(copies),
    share: report.total && tokensIn(shared) / report.total,
    lostTokens: sum(copies.map((copy) => lostIn(copy.row))),
    headings: headings.map((heading, at) => ({
      ...linesOf(document, heading.section),
      depth: heading.depth,
      title: heading.title,
      tokens: sum(ownTokens.slice(at, at + 1 + heading.subheadings)),
    })),
    imports: importsOf(copies, files),
    unsent: unsentIn(copies),
    fixableLines: fixable(
      first,
      files.filter((file) => file.row.parent === row.id),
      counter,
    ),
  };
}

function importsOf(importers: readonly Loaded[], files: readonly Loaded[]): ImportWeight[] {
  const importerIds = new Set<string | undefined>(importers.map(({ row }) => row.id));
  const familyOf = withImports(files);
  const byOffset = new Map<number, ImportWeight>();
  for (const file of files) {
    const { importedAt } = file.row.entry;
    if (!importedAt || !importerIds.has(file.row.parent)) continue;
    const family = familyOf(file);
    byOffset.set(importedAt.start, {
      range: rangeOf(importedAt.document, importedAt),
      path: file.row.path,
      tokens: (byOffset.get(importedAt.start)?.tokens ?? 0) + tokensIn(family),
      files: family.length,
    });
  }
  return [...byOffset].sort(([a], [b]) => a - b).map(([, weight]) => weight);
}

/** Text that one copy leaves out and another sends is sent, so the copy that leaves out least decides. */
function unsentIn(copies: readonly Loaded[]): UnsentRange[] {
  const lengthOf = (spans: readonly Span[]): number => sum(spans.map(({ start, end }) => end - start));
  const leftOut = copies.map(({ row: { entry }, document }) => [
    ...(entry.unsent ?? []).map((span) => ({ ...span, document, isCut: false })),
    ...(entry.lost ?? []).map((span) => ({ ...span, document, isCut: true })),
  ]);
  const [least = []] = leftOut.sort((a, b) => lengthOf(a) - lengthOf(b));
  return least
    .filter(({ start, end }) => start < end)
    .sort((a, b) => a.start - b.start)
    .map(({ document, reason, isCut, ...span }) => ({ range: rangeOf(document, span), reason, isCut }));
}

function tokensIn(files: readonly Loaded[]): number {
  return sum(files.map(({ row }) => row.tokens ?? 0));
}
