// Keeps a list of findings short enough to read: those that say the same are told once.
import { byCause, gravestFirst } from "../../audit/causes";
import { titleOf } from "../../audit/labels";
import type { Finding, Report } from "../../audit/report";
import { sum } from "../../base/lists";
import { grouped, plural } from "../../base/text/numbers";
import { isMinorDuplicate } from "../../features/duplicates/duplicates";
import { nameOf, parentOf } from "../../files/paths";

/** Of each code. */
const MOST_GROUPS = { error: 10, warning: 10, info: 5 };
const MOST_PLACES = 3;

/** A finding, and the agents that it concerns where there are several. */
type Told = Finding & { readonly agents?: string };

interface FindingGroup {
  /** The first, which speaks for them all. */
  readonly finding: Told;
  /** "a.md:1, b.md:4 and 7 more". */
  readonly places: string;
}

export interface Digest {
  readonly groups: readonly FindingGroup[];
  /** A line for each kind that was left out. */
  readonly folded: readonly string[];
}

/** The reports' findings, each cause once for all agents that share it. `isWhole` gives every distinct message. */
export function digestOf(reports: readonly Report[], isWhole: boolean): Digest {
  const causes = byCause(reports.map((report) => ({ report }))).flatMap((shared) => {
    // An error is each agent's own reason to fail.
    const isApart = isWhole || shared[0]?.finding.severity === "error";
    return [...byKey(shared, ({ finding }) => (isApart ? finding.message : "")).values()];
  });
  const told = causes.flatMap((shared): Told[] => {
    const titles = reports.filter((report) => shared.some(({ source }) => source.report === report)).map(titleOf);
    const agents = titles.length === reports.length ? "all agents" : firstFew(titles);
    return shared.slice(0, 1).map(({ finding }) => (reports.length > 1 ? { ...finding, agents } : finding));
  });
  told.sort(gravestFirst);
  if (isWhole) return { groups: told.map((finding) => groupOf([finding])), folded: [] };

  const minor = new Set(told.filter(isMinorDuplicate));
  const { groups, folded } = grouping(told.filter((finding) => !minor.has(finding)));
  const wasted = grouped(sum([...minor].map(({ tokens = 0 }) => tokens)));
  if (minor.size > 0)
    folded.push(
      `${plural(minor.size, "duplicate")}, about ${wasted} tokens in all, small or with no automatic fix (--top all)`,
    );
  return { groups, folded };
}

function grouping(findings: readonly Told[]): { groups: FindingGroup[]; folded: string[] } {
  const [groups, folded]: [FindingGroup[], string[]] = [[], []];
  for (const [code, ofCode] of byKey(findings, (finding) => finding.code)) {
    const alike = [...byKey(ofCode, patternOf).values()];
    // Two are as quick to read in full.
    const parts = alike.flatMap((same) => (same.length > 2 ? [same] : same.map((finding) => [finding])));
    const most = MOST_GROUPS[ofCode[0]?.severity ?? "info"];
    groups.push(...parts.slice(0, most).map(groupOf));
    if (parts.length > most) folded.push(`and ${grouped(parts.slice(most).flat().length)} more [${code}] (--top all)`);
  }
  return { groups, folded };
}

/** The message without its numbers, and without the names by which it may call its own file. */
function patternOf({ severity, path, message, agents }: Told): string {
  const names = [path, nameOf(parentOf(`/${path}`)), nameOf(path).replace(/\..*/, "")];
  const words = message.split(" ").filter((word) => !names.includes(word.replace(/^["(]|[").,:]+$/g, "")));
  return [severity, agents, ...words.filter((word) => !/^~?[\d,]+%?[.,]?$/.test(word))].join(" ");
}

function groupOf(findings: readonly Told[]): FindingGroup {
  const first = findings[0] as Told;
  // Its names and numbers are not those of the others.
  const message = findings.every((one) => one.message === first.message)
    ? first.message
    : `The first: ${first.message}`;
  return { finding: { ...first, message }, places: firstFew(findings.map(({ path, line }) => `${path}:${line}`)) };
}

function firstFew(names: readonly string[]): string {
  const rest = names.length > MOST_PLACES ? ` and ${grouped(names.length - MOST_PLACES)} more` : "";
  return names.slice(0, MOST_PLACES).join(", ") + rest;
}

function byKey<Item>(items: readonly Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
