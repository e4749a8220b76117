// Lowers the config's budgets to a little above today's totals, so that what a trim saved cannot creep back.
import { exitCodeOf } from "../../audit/audit";
import type { Auditor } from "../../audit/auditor";
import type { Measurement } from "../../audit/measurement";
import type { Report } from "../../audit/report";
import { measuredForTeam } from "../../audit/team";
import { TokenBudgetError } from "../../base/errors";
import { firstOfEach } from "../../base/lists";
import { DEFAULT_WARN_AT, parseBudget } from "../../config/budget";
import type { Config } from "../../config/schema";
import { budgetAbove, TIGHT_WARN_AT } from "./headroom";
import type { Tightening } from "./tightening";

/** One for each agent, from the start folder in which it loads most. */
export function heaviestOfEach(measurements: readonly Measurement[]): Measurement[] {
  const heaviest = firstOfEach(
    measurements.toSorted((a, b) => b.report.total - a.report.total),
    ({ agent }) => agent.id,
  );
  return measurements.filter((one) => heaviest.includes(one));
}

export function tighteningOf(auditor: Auditor): Tightening {
  const { config } = auditor.workspace;
  const measurements = measuredForTeam(auditor);
  if (exitCodeOf(measurements.map(({ report }) => report)) === 2) {
    throw new TokenBudgetError("No budget was lowered: a file could not be read, so the totals are too low.");
  }
  const isNearAnError = config.severity?.["near-budget"] === "error";
  const wanted = heaviestOfEach(measurements)
    .filter(({ report }) => report.total > 0)
    .map(({ report: { agent, name, total, budget } }) => {
      const warnAt = warnAtOf(config, agent) ?? (isNearAnError ? DEFAULT_WARN_AT : TIGHT_WARN_AT);
      const after = budgetAbove(isNearAnError ? total / warnAt : total);
      return { agent, name, total, before: budget, after, isNear: total / after >= warnAt };
    });
  const lowered = wanted.filter(({ before, after }) => after < before);

  // The top level also judges an agent that becomes active later, so it follows the largest.
  const largest = Math.max(0, ...wanted.map(({ after }) => after));
  const top = config.budget === undefined ? undefined : parseBudget(config.budget);
  const lowersTop = lowered.length > 0 && !auditor.options.agent && top && "tokens" in top && largest < top.tokens;
  const writes = lowered.flatMap(({ agent, after }) => {
    const followsTop = lowersTop && after === largest && config.agents?.[agent]?.budget === undefined;
    const needsWarnAt = !isNearAnError && warnAtOf(config, agent) === undefined;
    return [
      ...(followsTop ? [] : [{ keys: ["agents", agent, "budget"], value: after }]),
      ...(needsWarnAt ? [{ keys: ["agents", agent, "warnAt"], value: TIGHT_WARN_AT }] : []),
    ];
  });
  return { lowered, writes: [...(lowersTop ? [{ keys: ["budget"], value: largest }] : []), ...writes] };
}

function warnAtOf(config: Config, agent: Report["agent"]): number | undefined {
  return config.agents?.[agent]?.warnAt ?? config.warnAt;
}
