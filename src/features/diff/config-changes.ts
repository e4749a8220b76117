// Which keys of the config changed, and whether the gate lets more through for it.
import type { Measurement } from "../../audit/measurement";
import type { Workspace } from "../../audit/workspace";
import { isSameData } from "../../base/memo";
import { isFields } from "../../base/text/frontmatter";
import type { AgentId } from "../../config/agent-ids";
import { Choices } from "../../config/choices";
import { DEFAULT_SEVERITIES, type FindingCode } from "../../config/finding-codes";
import type { Config } from "../../config/schema";
import { resolveModel } from "../../models/catalog";

export interface ConfigChange {
  /** With dots: "agents.claude.budget". */
  readonly key: string;
  /** As it is written. Null where it is not set. */
  readonly before: unknown;
  readonly after: unknown;
  readonly loosens: boolean;
  /** For a comment in a file, which stands for an entry of `ignore`. */
  readonly path?: string;
  readonly line?: number;
  /** For a budget in percent whose window grew. `before` and `after` are then in tokens. */
  readonly byWindow?: true;
}

/** A config, and today's files as it measures them. */
export interface Gate {
  readonly workspace: Workspace;
  readonly measurements: readonly Measurement[];
}

const SEVERITIES = ["off", "info", "warning", "error"];

/** For a budget in percent, where no agent is measured. */
const USUAL_WINDOW = 200_000;

/** Those that loosen the gate come first. */
export function configChanges(before: Gate, after: Gate): ConfigChange[] {
  return changedKeys(before.workspace.config, after.workspace.config, [])
    .filter(({ keys }) => keys[0] !== "$schema")
    .map(({ keys, was = null, is = null }) => ({
      key: keys.join("."),
      before: was,
      after: is,
      loosens: loosens(keys, before, after),
    }))
    .sort((a, b) => Number(b.loosens) - Number(a.loosens));
}

function changedKeys(was: unknown, is: unknown, keys: string[]): { keys: string[]; was: unknown; is: unknown }[] {
  const [then, now] = [was ?? {}, is ?? {}];
  if (!isFields(then) || !isFields(now)) return isSameData(was, is) ? [] : [{ keys, was, is }];
  return Object.keys({ ...then, ...now }).flatMap((key) => changedKeys(then[key], now[key], [...keys, key]));
}

function loosens(keys: readonly string[], before: Gate, after: Gate): boolean {
  const agent = keys[0] === "agents" ? (keys[1] as AgentId) : undefined;
  const [key, code] = keys.slice(agent ? 2 : 0);
  const drops = (listIn: (config: Config, gate: Gate) => readonly string[], [from, to] = [before, after]): boolean =>
    listIn(from.workspace.config, from).some((item) => !listIn(to.workspace.config, to).includes(item));

  switch (key) {
    case "budget":
    case "fileBudget":
    case "subagentBudget":
    case "conditionalBudget": {
      const measured = after.measurements.filter(({ report }) => !agent || report.agent === agent);
      const models = measured.map(({ model }) => model);
      return (models.length > 0 ? models : [resolveModel({ contextWindow: USUAL_WINDOW })]).some((model) => {
        const limitOf = ({ workspace }: Gate): number => {
          const config = { ...workspace.config, ...(!agent && { agents: {} }) };
          return new Choices({ ...workspace, config }, {}, agent).limits(model)[key] ?? Infinity;
        };
        return limitOf(after) > limitOf(before);
      });
    }
    case "severity": {
      const rankIn = ({ workspace }: Gate): number =>
        SEVERITIES.indexOf(workspace.config.severity?.[code as FindingCode] ?? DEFAULT_SEVERITIES[code as FindingCode]);
      return rankIn(after) < rankIn(before);
    }
    case "warnAt": {
      const shareIn = ({ workspace }: Gate): number =>
        new Choices(workspace, {}, agent).limits(resolveModel({ contextWindow: USUAL_WINDOW })).warnAt;
      return before.workspace.config.severity?.["near-budget"] === "error" && shareIn(after) > shareIn(before);
    }
    case "exclude":
      return drops(({ exclude = [] }) => exclude, [after, before]);
    case "ignore":
      return drops(
        ({ ignore = [] }) => ignore.map((it) => JSON.stringify([it.code, it.path, it.name])),
        [after, before],
      );
    case "startFolders":
      return drops(({ startFolders = ["."] }) => startFolders);
    case "activeAgents":
      return drops(({ activeAgents = [] }, { measurements }) => [
        ...activeAgents,
        ...measurements.map(({ report }) => report.agent).filter((id) => id !== "custom"),
      ]);
    case "paths":
      return drops((config) =>
        ((agent ? config.agents?.[agent] : config)?.paths ?? []).map((it) => (typeof it === "string" ? it : it.path)),
      );
    case "model":
    case "models":
    case "mode":
    case "claudeCounter":
      return countsLess(before, after, agent);
    default:
      return false;
  }
}

/** Whether the same files come to fewer tokens, or a budget in percent is now of a larger window. */
function countsLess(before: Gate, after: Gate, only?: AgentId): boolean {
  return before.measurements.some(({ report: was, model }) => {
    const now = after.measurements.find(({ report }) => report.agent === was.agent && report.cwd === was.cwd);
    if (!now || (only && was.agent !== only)) return false;
    const hasMoreRoom = now.model.contextWindow > model.contextWindow && now.report.budget > was.budget;
    return now.report.total < was.total || hasMoreRoom;
  });
}
