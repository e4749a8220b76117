import { judge, type Observation } from "../../audit/findings";
import { withoutIgnored } from "../../audit/ignore";
import type { Finding, Report } from "../../audit/report";
import { attempted } from "../../base/errors";
import { newIn } from "../../base/lists";
import type { FindingCode } from "../../config/finding-codes";
import { childOf, isWithin } from "../../files/paths";
import { PROJECT_ROOT, projectView } from "../../files/views";
import { deletedPages } from "./deleted-pages";
import { notMeasured } from "./not-measured";
import type { Sides } from "./sides";

export type NewFinding = Finding & Pick<Report, "agent" | "cwd">;

/** These are about a whole report, and stand on whichever file is heaviest. */
const OF_THE_REPORT: readonly FindingCode[] = [
  "over-budget",
  "near-budget",
  "window-constrained",
  "over-conditional-budget",
];

const OF_A_MISSING_FILE: readonly FindingCode[] = ["broken-import", "not-loaded", "stale-reference"];

/** Counts and line numbers, but no digits in a name. */
const NUMBERS = /(?<=^|[\s(:~<])\d[\d,]*(?:-\d+)?%?(?=[\s):]|[.,](?:\s|$)|$)/g;

/** What stays the same about a finding when text is added above it, or its numbers move. */
export function identityOf({ code, path, message }: Observation): string {
  return OF_THE_REPORT.includes(code) ? code : `${code} ${path} ${message.replace(NUMBERS, "")}`;
}

/** The findings that the older side lacks. Under `strict`, what would pass for a saving or for no change is an error. */
export function findingsGained(sides: Sides): NewFinding[] {
  const { now, before, after } = sides;
  const { agent, cwd, findings } = after.report;
  const { severities } = after;
  const isAt = (one: Observation, places: readonly Observation[]): boolean =>
    places.some(({ path, line }) => path === one.path && line === one.line);

  const gained = newIn(findings, before.report.findings, identityOf);
  const broken = newIn(after.project.noted, before.project.noted, identityOf).filter(hasBrokenIn(sides));
  const ofChange = [
    ...broken,
    ...deletedPages(sides).filter((one) => !isAt(one, broken)),
    ...notMeasured(sides).filter((one) => !isAt(one, [...broken, ...gained.filter((it) => it.severity === "error")])),
  ];
  const raised = judge(withoutIgnored(now.memo, ofChange, severities), severities).map((finding): Finding =>
    now.options.strict && !severities?.[finding.code] ? { ...finding, severity: "error" } : finding,
  );
  // These say the same of the same place, less urgently.
  const others = gained.filter((one) => !(OF_A_MISSING_FILE.includes(one.code) && isAt(one, raised)));
  return [...raised, ...others].map((finding) => ({ ...finding, agent, cwd }));
}

/** An import or a link that worked and is now broken makes the total fall, which is no saving. */
function hasBrokenIn({ now, before, after }: Sides): (noted: Observation) => boolean {
  const importers = importersOfDropped(before.report, after.report);
  const { resolve } = projectView(now.memo, now.workspace.root);
  return ({ code, path }) => {
    if (code === "broken-import") return importers.has(path);
    if (code !== "not-loaded" || !before.report.entries.some((entry) => isWithin(path, entry.path))) return false;
    const found = attempted(() => resolve(childOf(PROJECT_ROOT, path)));
    return found !== undefined && found.realPath === undefined;
  };
}

function importersOfDropped(before: Report, after: Report): Set<string> {
  const kept = new Set(after.entries.map(({ id }) => id));
  const parents = new Set(before.entries.filter(({ id }) => !kept.has(id)).map(({ parent }) => parent));
  return new Set(before.entries.filter(({ id }) => parents.has(id)).map(({ path }) => path));
}
