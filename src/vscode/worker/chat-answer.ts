// What the language model tool answers. It is spent from the chat's own window, so each list keeps only its top.
import { isCounted } from "../../agents/entry";
import type { Report, ReportEntry } from "../../audit/report";
import { sum } from "../../base/lists";
import type { Breakdown } from "../../features/outline/breakdown";
import type { FixPlan } from "../../features/fixes/fix-plan";
import { measurementFor, type Latest } from "./latest";
import { isSameReport, type ReportKey } from "./report-key";

const MOST_ENTRIES = 20;
const MOST_BROKEN_DOWN = 5;
const MOST_PARTS = 10;
const MOST_FINDINGS = 10;
const MOST_OTHERS = 15;
const MOST_STEPS = 25;

/** One report with its heaviest entries and sections, the totals of the others, and the plan that would reach `to`. */
export function chatAnswer(latest: Latest, key: ReportKey, to: string | undefined): object | undefined {
  const { analysis, audit } = latest;
  const measurement = measurementFor(latest, key);
  if (!measurement) return undefined;
  const { report } = measurement;
  const breakdownOf = analysis.breakdowns(measurement);
  const counted = report.entries.filter(isCounted);
  const lighter = counted.slice(MOST_ENTRIES);
  const findings = [...report.findings, ...analysis.addedFindings(measurement)];
  const others = audit.measurements.map((other) => other.report).filter((other) => !isSameReport(other, key));
  return {
    root: audit.workspace.root,
    report: {
      ...totalsOf(report),
      personalTotal: report.personalTotal,
      agentsOwnPrompt: report.fixedPrompt?.tokens,
      contextWindow: report.window.contextWindow,
      notMeasured: [
        ...report.unmeasured,
        ...counted.flatMap(({ tokens, name, path }) => (tokens === null ? (name ?? path) : [])),
      ],
      entries: counted
        .slice(0, MOST_ENTRIES)
        .map((entry, at) => entryOf(entry, at < MOST_BROKEN_DOWN ? breakdownOf(entry.id) : {})),
      lighterEntries: { count: lighter.length, tokens: sum(lighter.map(({ tokens }) => tokens ?? 0)) },
      findings: findings
        .slice(0, MOST_FINDINGS)
        .map(({ code, path, line, message }) => ({ code, path, line, message })),
    },
    otherReports: others
      .toSorted((a, b) => b.total - a.total)
      .slice(0, MOST_OTHERS)
      .map(totalsOf),
    fixPlan: planOf(analysis.planFixes({ agent: key.agent, to, unsafe: true })),
  };
}

function totalsOf({ agent, name, cwd, model, counter, total, budget, status, lostTokens }: Report): object {
  return { agent, name, cwd, model, counter: counter.kind, total, budget, status, lostTokens };
}

function entryOf(entry: ReportEntry, { sections, tools }: Breakdown): object {
  const { kind, path, name, tier, scope, tokens, lostTokens, reason } = entry;
  const parts = { sections: sections?.slice(0, MOST_PARTS), tools: tools?.slice(0, MOST_PARTS) };
  return { kind, path, name, tier, scope, tokens, lostTokens, reason, ...parts };
}

function planOf({ reached, totals, steps, left }: FixPlan): object {
  return {
    reached,
    totals: totals.map(({ agent, cwd, before, after, target }) => ({ agent, cwd, before, after, target })),
    stepCount: steps.length,
    steps: steps
      .slice(0, MOST_STEPS)
      .map(({ kind, title, safety, path, line, changes }) => ({ kind, title, safety, path, line, changes })),
    left,
  };
}
