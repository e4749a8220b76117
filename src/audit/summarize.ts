import { isCounted } from "../agents/entry";
import { windowBudget } from "../window/window";
import { sum } from "../base/lists";
import type { CounterDescription } from "../tokens/counter";
import { budgetObservations, judge, lossObservations, subagentObservations, type Observation } from "./findings";
import { withoutIgnored } from "./ignore";
import type { AuditMemo } from "./inputs";
import type { Measurement } from "./measurement";
import type { Report, ReportEntry, SubagentStart } from "./report";
import { heaviestFirst, lostIn, totalOf, type Row } from "./rows";
import { subagentStarts } from "./subagents";

/** Turns counted rows into a report. `noted` is what was noticed while they were read. */
export function summarize(
  memo: AuditMemo,
  measured: Omit<Measurement, "report" | "localKeys">,
  cwd: string,
  noted: readonly Observation[],
): Report {
  const { agent, model, counter, limits, severities, project, personal } = measured;
  const sharedIds = new Set(project.rows.map(({ id }) => id));
  const userRows = personal?.rows.filter(({ id }) => !sharedIds.has(id)) ?? [];
  const rows = [...project.rows, ...userRows];
  const total = totalOf(project.rows);
  const personalTotal = personal ? totalOf(personal.rows) : null;
  // The window is filled by all that this machine sends, where that was measured.
  const sent = personal ?? project;
  const { fixedPrompt, compactsAt } = sent;
  const starts = subagentStarts(project.rows, counter, limits.subagentBudget);
  const hasOwnSubagents = personal && userRows.some(({ entry }) => entry.launch);
  const userStarts = subagentStarts(hasOwnSubagents ? personal.rows : [], sent.counter, limits.subagentBudget);
  const isAllMeasured = rows.every(({ entry, tokens }) => tokens !== null || !isCounted(entry));

  const numbers: Omit<Report, "findings"> = {
    agent: agent.id,
    name: agent.name,
    evidence: agent.evidence,
    ...(agent.version && { version: fixedPrompt?.version ?? agent.version }),
    cwd,
    model: model.id,
    counter: describe(counter),
    total,
    personalTotal,
    ...(sent.model.id !== model.id && { personalModel: sent.model.id, personalCounter: describe(sent.counter) }),
    budget: limits.budget,
    status: total > limits.budget ? "over" : total > 0 && total / limits.budget >= limits.warnAt ? "near" : "ok",
    lostTokens: sum(project.rows.filter(({ entry }) => isCounted(entry)).map(lostIn)),
    complete: isAllMeasured && !noted.some(({ code }) => code === "unreadable"),
    entries: heaviestFirst([
      ...project.rows.map((row) => reportEntry(row, "project", total, starts.get(row.id))),
      ...userRows.map((row) => reportEntry(row, "user", total, userStarts.get(row.id))),
    ]),
    fixedPrompt,
    unmeasured: agent.unmeasured ?? [],
    window: {
      ...windowBudget({
        model: sent.model,
        estimateKind: sent.counter.id,
        directiveTokens: (personalTotal ?? total) + (fixedPrompt?.tokens ?? 0),
        responseReserve: limits.responseReserve,
      }),
      ...(compactsAt !== undefined && { compactsAt }),
    },
  };

  // This machine's own files can push a shared one past a cap that it fits under elsewhere.
  const cutForAll = new Set(project.rows.filter(({ losses }) => losses.length > 0).map(({ id }) => id));
  const cutHere = personal?.rows.filter(({ id }) => !cutForAll.has(id)) ?? [];
  const observations = [
    ...budgetObservations(numbers, project.rows, limits),
    ...subagentObservations(numbers),
    ...lossObservations(numbers, [...project.rows, ...cutHere]),
    ...noted,
  ];
  return { ...numbers, findings: judge(withoutIgnored(memo, observations, severities), severities) };
}

function describe({ id, kind, label }: CounterDescription): CounterDescription {
  return { id, kind, label };
}

function reportEntry(row: Row, scope: ReportEntry["scope"], total: number, start?: SubagentStart): ReportEntry {
  const { id, entry, path, target, parent, tokens, characters } = row;
  const { kind, name, tier, reason, patterns, plugin } = entry;
  return {
    id,
    kind,
    path,
    ...(target && { target }),
    ...(name && { name }),
    tier,
    scope,
    tokens,
    characters,
    lostTokens: lostIn(row),
    share: scope === "project" && isCounted(entry) && tokens ? tokens / total : 0,
    reason,
    ...(parent && { parent }),
    ...(patterns && { patterns }),
    ...(start && { start }),
    ...(plugin && { plugin }),
  };
}
