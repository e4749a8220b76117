import type { Report } from "../../../audit/report";
import { shareOfBudget, titleOf, tokensIn } from "../../../audit/labels";
import { short } from "../../../base/text/numbers";
import { AGENT_IDS, type AgentId } from "../../../config/agent-ids";
import type { ModelChoice } from "../../../features/model-choices/model-choices";
import type { LiveReport } from "../../worker/protocol";
import { isSameReport, type ReportKey } from "../../worker/report-key";
import type { ModelPick, Picks } from "./picks";
import { plain } from "./escape";
import { joined } from "./tree-node";
import { remarksOn } from "./budget-status";
import { byUrgency } from "./urgency";

/** A row of a quick pick. One without a `value` is the heading of a group. */
export interface Choice<Value> {
  readonly label: string;
  readonly description?: string;
  readonly detail?: string;
  readonly value?: Value;
  readonly isCurrent?: boolean;
}

export type ModelAction = ModelPick | "install-vocabulary";

/** A row for each model that is picked, that of `first` on top. */
export function modelResets({ models = {} }: Picks, reports: readonly Report[], first?: AgentId): Choice<ModelPick>[] {
  const agents = AGENT_IDS.filter((agent) => models[agent] !== undefined);
  return agents
    .sort((a, b) => Number(b === first) - Number(a === first))
    .map((agent) => ({
      label: `$(discard) Reset ${nameOf(agent, reports)}`,
      description: plain(`from ${models[agent]} to the model that CI uses`),
      value: { agent, model: undefined },
    }));
}

export function modelChoices(models: readonly ModelChoice[], current: LiveReport): Choice<ModelAction>[] {
  const choices: Choice<ModelAction>[] = [];
  const usual = models.find(({ isDefault }) => isDefault)?.maker;
  const usualFirst = models.toSorted((a, b) => Number(b.maker === usual) - Number(a.maker === usual));
  usualFirst.forEach(({ id, maker, contextWindow, price, counter, isDefault }, at) => {
    if (maker !== usualFirst[at - 1]?.maker) choices.push({ label: maker });
    const cost = price ? `${dollars(price.input)} in, ${dollars(price.output)} out per 1M` : "no price known";
    const description = `${short(contextWindow)} window · ${cost} · ${counter.kind}`;
    choices.push({
      label: plain(id),
      description,
      // The model that the agent has anyway is no pick.
      value: { agent: current.agent, model: isDefault ? undefined : id },
      isCurrent: id === current.model,
    });
  });
  if (current.couldUseVocabulary) {
    const label = "$(cloud-download) Install the Claude vocabulary";
    choices.push(
      { label: "Closer counts" },
      { label, description: "count closer than the estimate does", value: "install-vocabulary" },
    );
  }
  return choices;
}

export function agentChoices(
  reports: readonly Report[],
  agents: readonly { id: Report["agent"]; name: string }[],
  picked?: Report,
): Choice<{ shown?: Partial<ReportKey> }>[] {
  const active = reports.toSorted(byUrgency).map((report) => ({
    label: plain(titleOf(report)),
    description: joined(
      `${tokensIn(report, report.total)} tokens`,
      `${shareOfBudget(report)} of the budget`,
      ...remarksOn(report),
      report.model,
    ),
    value: { shown: { agent: report.agent, cwd: report.cwd } },
    isCurrent: picked !== undefined && isSameReport(report, picked),
  }));
  const others = agents
    .filter(({ id }) => id !== "custom" && !reports.some(({ agent }) => agent === id))
    .map(({ id, name }) => ({ label: name, description: "see what it would load", value: { shown: { agent: id } } }));
  const automatic = {
    label: "Automatic",
    description: "the agent that most needs attention",
    value: {},
    isCurrent: !picked,
  };
  return [automatic, { label: "In this workspace" }, ...active, { label: "Other agents" }, ...others];
}

export function startFolderChoices(folders: readonly string[], picked?: string): Choice<{ startFolder?: string }>[] {
  const description = "the opened folder, or the config's startFolders";
  return [
    { label: "Default", description, value: {}, isCurrent: picked === undefined },
    ...[...new Set([".", picked ?? ".", ...folders])].sort().map((path) => ({
      label: plain(path),
      description: path === "." ? "the root" : undefined,
      value: { startFolder: path },
      isCurrent: path === picked,
    })),
  ];
}

/** "gpt-4o for Codex", and so on, for all that the user picked. */
export function picksInWords({ models = {}, startFolder, shown }: Picks, reports: readonly Report[]): string[] {
  return [
    ...Object.entries(models).flatMap(([agent, model]) => (model ? `${model} for ${nameOf(agent, reports)}` : [])),
    startFolder !== undefined && `the start folder ${startFolder}`,
    shown?.agent !== undefined && `${nameOf(shown.agent, reports)} for the meter`,
  ].filter((pick) => pick !== false);
}

/** A pick can outlast its agent's report. */
function nameOf(id: string, reports: readonly Report[]): string {
  return reports.find(({ agent }) => agent === id)?.name ?? id;
}

/** "$3", "$2.50", "$0.075". */
function dollars(amount: number): string {
  return `$${String(amount).replace(/\.\d$/, "$&0")}`;
}
