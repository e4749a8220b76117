import * as vscode from "vscode";
import { tokensIn } from "../../../audit/labels";
import { BUDGET_HELP, DEFAULT_BUDGET, parseBudget } from "../../../config/budget";
import { setConfigKey } from "../../../config/edit";
import type { Store } from "../state/store";
import { notice } from "../text/escape";
import type { TreeRow } from "../tree-row";
import { configNameOf, configOf, editConfig } from "./config-file";
import { namedBy, targetFolder, titleIn } from "./target";

/** Sets one agent's budget when it is run on that agent, or when the agent has its own. Otherwise it sets the default. */
export async function setBudget(store: Store, argument?: unknown): Promise<void> {
  const folder = targetFolder(store, argument);
  const named = namedBy(store, argument).report;
  const report = named ?? folder.shown;
  const { written, isInConfig = false, agentsWithOwn = [] } = (await folder.ask("budgetSource", report?.agent)) ?? {};
  const isAgentsRow = (argument as Partial<TreeRow> | undefined)?.node?.report !== undefined;
  const isSingledOut = named && (isAgentsRow || folder.reports.some(({ agent }) => agent !== named.agent));
  const owner = report && (isSingledOut || agentsWithOwn.includes(report.agent)) ? report : undefined;

  const keys = owner ? ["agents", owner.agent, "budget"] : ["budget"];
  // It throws for a config that cannot be edited, which is better known before a number is typed.
  setConfigKey((await configOf(folder))?.getText() ?? "", keys, DEFAULT_BUDGET);

  const exempt = new Set(folder.reports.flatMap(({ agent, name }) => (agentsWithOwn.includes(agent) ? name : [])));
  const value = String(written ?? DEFAULT_BUDGET);
  const prompt = [
    report && `${report.name} loads ${tokensIn(report, report.total)} tokens.`,
    `Give tokens, such as 20k, or a share of the window, such as 10%. It is written to ${configNameOf(folder)}.`,
    !owner && exempt.size > 0 && `It does not apply to those with their own: ${[...exempt].join(", ")}.`,
  ];
  const typed = await vscode.window.showInputBox({
    title: titleIn(store, folder, `Budget for ${owner?.name ?? "each agent"}`),
    prompt: notice(prompt.filter(Boolean).join(" ")),
    value,
    validateInput: (text) => (parseBudget(text) ? undefined : `Give ${BUDGET_HELP}.`),
  });
  const budget = parseBudget(typed ?? "");
  if (!budget) throw new vscode.CancellationError();
  if (isInConfig && typed?.trim() === value) return;
  await editConfig(folder, (text) => setConfigKey(text, keys, "tokens" in budget ? budget.tokens : typed?.trim()));
}
