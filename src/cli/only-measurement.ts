import { TokenBudgetError } from "../core/errors";
import { absolutePath } from "../core/files/paths";
import type { Audit } from "../core/report/audit";
import type { Measurement } from "../core/report/measure";
import { NO_AGENT } from "./wording/audit";

/** Among several start folders, the current one is meant. */
export function onlyMeasurement({ measurements, workspace }: Audit): Measurement {
  const here = measurements.filter(({ report }) => absolutePath(report.cwd, workspace.root, "") === workspace.cwd);
  const candidates = here.length > 0 ? here : measurements;
  const [first] = candidates;
  if (!first) throw new TokenBudgetError(NO_AGENT);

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
