import { isCounted } from "../../agents/entry";
import { costUsd } from "../../window/cost";
import type { Model } from "../../models/model";
import type { Limits } from "../../config/choices";
import type { Measurement } from "../../audit/measurement";
import type { ReportEntry, ToolWeight } from "../../audit/report";
import { loadedBy } from "../../audit/loaded";
import { linesOf } from "../../base/text/ranges";
import { breakdownsOf } from "../../features/outline/breakdown";
import { sectionsOf, type Section } from "../../features/outline/sections";
import { measurementFor, type Latest } from "./latest";
import type { ReportKey } from "./report-key";

const DEFAULT_REQUESTS_PER_MONTH = 10_000;

/** Text that a cap cuts off. */
export interface Cut {
  readonly line: number;
  readonly tokens: number;
  readonly reason: string;
}

/** A counted entry. One that is not read from a file's text, such as an MCP server, has no sections. */
export interface WeighedEntry extends Pick<ReportEntry, "id" | "kind" | "path" | "name" | "tier" | "scope" | "reason"> {
  readonly tokens: number;
  readonly sections: readonly Section[];
  /** Of an MCP server. */
  readonly tools: readonly ToolWeight[];
  readonly cuts: readonly Cut[];
}

/** Of sending the context once, in US dollars. */
export interface Cost {
  readonly tokens: number;
  /** Absent when the model has no price. */
  readonly uncached?: number;
  /** Absent when it has none for cached input. */
  readonly cached?: number;
  readonly requestsPerMonth: number;
  /** In the config or the settings, so that it wins over the rate in the logs. */
  readonly isRateSet: boolean;
}

/** What the dashboard draws beyond a report's own numbers. */
export interface DashboardDetails {
  readonly entries: readonly WeighedEntry[];
  readonly cost: Cost;
  readonly limits: Limits;
  readonly model: Model;
  /** The page plans by itself, so that its inputs answer at once. */
  readonly subagents: readonly ReportEntry[];
}

export function dashboardOf(latest: Latest, key: ReportKey): DashboardDetails | undefined {
  const measurement = measurementFor(latest, key);
  if (!measurement) return undefined;
  const rate = latest.choices.shared("requestsPerMonth");
  return {
    entries: weighedEntries(measurement),
    cost: {
      ...costOf(measurement),
      requestsPerMonth: rate ?? DEFAULT_REQUESTS_PER_MONTH,
      isRateSet: rate !== undefined,
    },
    limits: measurement.limits,
    model: measurement.model,
    subagents: measurement.report.entries.filter(({ kind, start }) => kind === "subagent" || start),
  };
}

function weighedEntries(measurement: Measurement): WeighedEntry[] {
  const sections = new Map(sectionsOf(measurement).map((file) => [file.id, file.sections]));
  const cuts = new Map(
    loadedBy(measurement).map(({ row, document }) => [
      row.id,
      row.losses.map((loss): Cut => ({ line: linesOf(document, loss).line, tokens: loss.tokens, reason: loss.reason })),
    ]),
  );
  const breakdownOf = breakdownsOf(measurement);
  return measurement.report.entries
    .filter((entry) => isCounted(entry) && (entry.tokens ?? 0) + entry.lostTokens > 0)
    .map(({ id, kind, path, name, tier, scope, reason, tokens }) => ({
      id,
      kind,
      path,
      name,
      tier,
      scope,
      reason,
      tokens: tokens ?? 0,
      sections: sections.get(id) ?? [],
      tools: (kind === "mcp" && breakdownOf(id).tools) || [],
      cuts: cuts.get(id) ?? [],
    }));
}

function costOf({ report, model }: Measurement): Omit<Cost, "requestsPerMonth" | "isRateSet"> {
  const tokens = report.personalTotal ?? report.total;
  if (!model.price) return { tokens };
  const hasCachedRate = model.price.cachedInput !== undefined;
  return {
    tokens,
    uncached: costUsd(tokens, 0, model),
    cached: hasCachedRate ? costUsd(tokens, 0, model, { cachedInputTokens: tokens }) : undefined,
  };
}
