import { TokenBudgetError } from "../base/errors";
import { absolutePath } from "../files/paths";
import type { Analysis } from "../analysis";
import type { Measurement } from "../audit/measurement";
import { NO_AGENT, NO_AGENT_AT_HOME } from "./wording/audit";

/** For a command that is about one agent. Among several start folders, the current one is meant. */
export function onlyMeasurement(analysis: Analysis): Measurement {
  const { measurements, workspace } = analysis.measure();
  const here = measurements.filter(({ report }) => absolutePath(report.cwd, workspace.root, "") === workspace.cwd);
  const candidates = here.length > 0 ? here : measurements;
  const [first] = candidates;
  if (!first) throw new TokenBudgetError(analysis.options.user ? NO_AGENT_AT_HOME : NO_AGENT);

  const folders = new Set(candidates.map(({ report }) => report.cwd));
  if (folders.size > 1) {
    throw new TokenBudgetError(`There are several start folders. Run this in one of them: ${[...folders].join(", ")}.`);
  }
  if (candidates.length > 1) {
    const choices = candidates.map(({ agent }) => `--agent ${agent.id}`).join(", ");
    throw new TokenBudgetError(`Several agents are active. Choose one: ${choices}.`);
  }
  return first;
}
