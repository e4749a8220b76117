// A budget in percent grows with the window, which the agent's own settings can change with no change to the config.
import type { Auditor } from "../../audit/auditor";
import type { Measurement } from "../../audit/measurement";
import type { Workspace } from "../../audit/workspace";
import { attempted } from "../../base/errors";
import { firstOfEach } from "../../base/lists";
import type { AgentId } from "../../config/agent-ids";
import { parseBudget, tokensOf } from "../../config/budget";
import { Choices } from "../../config/choices";
import type { Files } from "../../files/files";
import { absolutePath } from "../../files/paths";
import { forkAt } from "./compare";
import type { ConfigChange } from "./config-changes";

const BUDGET_KEYS = ["budget", "fileBudget", "conditionalBudget", "subagentBudget"] as const;

type Windows = ReadonlyMap<AgentId, number>;

/** The window that each agent had with the older files and config. Undefined unless a budget in percent gained by one. */
export function olderWindows(
  now: Auditor,
  olderFiles: Files,
  older: Workspace,
  today: readonly Measurement[],
): Windows | undefined {
  const inPercent = today.filter(({ agent }) => sharesIn(older, now.options.budget, agent.id).length > 0);
  if (inPercent.length === 0) return undefined;
  const then = forkAt(now, olderFiles, { workspace: older, searched: { paths: [], isComplete: true } });
  const pairs = inPercent.map(({ agent, model, report }) => {
    const was = attempted(() => then.measureAgent(agent, absolutePath(`./${report.cwd}`, older.root, older.home)));
    return {
      id: agent.id,
      is: model.contextWindow,
      was: Math.min(model.contextWindow, (was?.model ?? model).contextWindow),
    };
  });
  // Of an agent's start folders, the last and smallest stays.
  const smallestLast = pairs.toSorted((a, b) => b.was - a.was);
  return pairs.some(({ was, is }) => was < is) ? new Map(smallestLast.map(({ id, was }) => [id, was])) : undefined;
}

/** The same config, with each agent's budgets in percent written as tokens of these windows. `flag` is `--budget`. */
export function inTokens(workspace: Workspace, flag: number | string | undefined, windows: Windows): Workspace {
  const agents = { ...workspace.config.agents };
  for (const [id, window] of windows) {
    for (const { key, share } of sharesIn(workspace, flag, id)) {
      agents[id] = { ...agents[id], [key]: tokensOf({ share }, window) };
    }
  }
  return { ...workspace, config: { ...workspace.config, agents } };
}

export function grownByWindow(
  older: Workspace,
  flag: number | string | undefined,
  windows: Windows,
  today: readonly Measurement[],
): ConfigChange[] {
  const changes = today.flatMap(({ agent: { id }, model: { contextWindow } }) =>
    sharesIn(older, flag, id).flatMap(({ key, share }): ConfigChange[] => {
      const [before, after] = [
        tokensOf({ share }, windows.get(id) ?? contextWindow),
        tokensOf({ share }, contextWindow),
      ];
      return after > before ? [{ key: `agents.${id}.${key}`, before, after, loosens: true, byWindow: true }] : [];
    }),
  );
  return firstOfEach(changes, ({ key }) => key);
}

export function isShare(typed: number | string | undefined): boolean {
  return typed !== undefined && "share" in (parseBudget(typed) ?? {});
}

function sharesIn(workspace: Workspace, flag: number | string | undefined, agent: AgentId) {
  return BUDGET_KEYS.flatMap((key) => {
    const typed = (key === "budget" ? flag : undefined) ?? new Choices(workspace, {}, agent).own(key);
    const budget = typed === undefined ? undefined : parseBudget(typed);
    return budget && "share" in budget ? { key, share: budget.share } : [];
  });
}
