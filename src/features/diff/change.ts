// What differs between two reports of one agent.
import { isCounted } from "../../agents/entry";
import type { Place, Report, ReportEntry } from "../../audit/report";
import { firstOfEach, sum } from "../../base/lists";
import { isWithin } from "../../files/paths";

/** What one file adds to the total, then and now. A side on which it is not counted is null. */
export interface FileChange {
  readonly path: string;
  /** Where `path` leads, when it goes through a link. */
  readonly target?: string;
  readonly before: number | null;
  readonly after: number | null;
  readonly change: number;
  readonly lostChange: number;
}

export interface LeftOut extends Pick<ReportEntry, "kind" | "path" | "name"> {
  readonly reason: string;
}

export interface ReportChange extends Pick<Report, "agent" | "name" | "cwd" | "model" | "counter" | "budget"> {
  /** The two totals, less what is `leftOut`. */
  readonly before: number;
  readonly after: number;
  readonly change: number;
  readonly lostChange: number;
  /** What a limit judges: the change, plus any growth in lost tokens. Deleting text that was cut off offsets nothing. */
  readonly increase: number;
  /** False when something on either side is unreadable or not measured. */
  readonly complete: boolean;
  /** Those that changed, the largest growth first. */
  readonly files: readonly FileChange[];
  /** What only one side could measure. It counts on neither. */
  readonly leftOut: readonly LeftOut[];
}

/** A report, and the places that could not be read for it, also where the config turns that finding off. */
export interface Side {
  readonly report: Report;
  readonly unreadable: readonly Place[];
}

export function changeBetween(before: Report, after: Report): ReportChange {
  const sideOf = (report: Report): Side => ({
    report,
    unreadable: report.findings.filter(({ code }) => code === "unreadable"),
  });
  return changeOfSides(sideOf(before), sideOf(after));
}

export function changeOfSides(before: Side, after: Side): ReportChange {
  const { agent, name, cwd, model, counter, budget } = after.report;
  const unseen = [...unmeasuredBy(after, before, "in the work tree"), ...unmeasuredBy(before, after, "in the base")];
  const isLeftOut = new Set(unseen.map(({ entry }) => entry.id));
  const compared = ({ report }: Side): ReportEntry[] => sharedIn(report).filter(({ id }) => !isLeftOut.has(id));
  const [then, now] = [compared(before), compared(after)];
  const files = fileChanges(then, now);
  const totals = { change: tokensOf(now) - tokensOf(then), lostChange: sum(files.map((file) => file.lostChange)) };
  return {
    agent,
    name,
    cwd,
    model,
    counter,
    budget,
    before: tokensOf(then),
    after: tokensOf(now),
    ...totals,
    increase: increaseOf(totals),
    complete: before.report.complete && after.report.complete,
    files,
    leftOut: firstOfEach(unseen, ({ entry }) => entry.id).map(({ entry: { kind, path, name }, reason }) => ({
      kind,
      path,
      ...(name && { name }),
      reason,
    })),
  };
}

/** By path, the largest growth first, and without those that stay the same. */
export function fileChanges(before: readonly ReportEntry[], after: readonly ReportEntry[]): FileChange[] {
  const [then, now] = [weightsByPath(before), weightsByPath(after)];
  const files = [...new Set([...now.keys(), ...then.keys()])].map((path): FileChange => {
    const [was, is] = [then.get(path), now.get(path)];
    return {
      path,
      ...(is?.target && { target: is.target }),
      before: was?.tokens ?? null,
      after: is?.tokens ?? null,
      change: (is?.tokens ?? 0) - (was?.tokens ?? 0),
      lostChange: (is?.lost ?? 0) - (was?.lost ?? 0),
    };
  });
  return files
    .filter(({ change, lostChange }) => change !== 0 || lostChange !== 0)
    .sort((a, b) => increaseOf(b) - increaseOf(a));
}

/** The entries that `blind` cannot measure, and that `other` measures or lacks. */
function unmeasuredBy(blind: Side, other: Side, where: string): { entry: ReportEntry; reason: string }[] {
  const [own, others] = [byId(blind.report), byId(other.report)];
  const unmeasured = [...own.values()].filter(({ id, tokens }) => tokens === null && others.get(id)?.tokens !== null);
  const found = new Map(unmeasured.map((entry) => [entry.id, { entry, reason: `${where} it is ${entry.reason}` }]));
  for (const entry of others.values()) {
    if (own.has(entry.id) || entry.tokens === null) continue;
    const paths = [entry.path, entry.target ?? entry.path];
    const isUnreadable = blind.unreadable.some(({ path }) => paths.some((held) => isWithin(path, held)));
    // A server that is renamed, or moved to another file, is gone under one id and unmeasured under another.
    const successor = unmeasured.find(({ id, kind }) => kind === entry.kind && !others.has(id));
    if (isUnreadable) found.set(entry.id, { entry, reason: `${where} it is unreadable` });
    else if (successor) {
      const reason = `${where} it may be ${successor.name ?? successor.path}, which is not measured`;
      found.set(entry.id, { entry, reason });
    }
  }
  // A map's loop also visits what is added on the way, so this takes in imports at any depth.
  for (const [id, { entry: importer }] of found) {
    for (const entry of others.values()) {
      if (entry.parent === id && !own.has(entry.id))
        found.set(entry.id, { entry, reason: `${importer.path} imports it` });
    }
  }
  return [...found.values()];
}

function byId(report: Report): Map<string, ReportEntry> {
  return new Map(sharedIn(report).map((entry) => [entry.id, entry]));
}

function sharedIn({ entries }: Report): ReportEntry[] {
  return entries.filter((entry) => entry.scope === "project" && isCounted(entry));
}

function tokensOf(entries: readonly ReportEntry[]): number {
  return sum(entries.map(({ tokens }) => tokens ?? 0));
}

export function increaseOf({ change, lostChange }: Pick<FileChange, "change" | "lostChange">): number {
  return change + Math.max(0, lostChange);
}

function weightsByPath(
  entries: readonly ReportEntry[],
): Map<string, { tokens: number; lost: number; target?: string }> {
  const weights: ReturnType<typeof weightsByPath> = new Map();
  for (const { path, target, tokens, lostTokens } of entries) {
    const known = weights.get(path) ?? { tokens: 0, lost: 0 };
    weights.set(path, { tokens: known.tokens + (tokens ?? 0), lost: known.lost + lostTokens, target });
  }
  return weights;
}
