import * as vscode from "vscode";
import { TokenBudgetError } from "../../../base/errors";
import { BUDGET_HELP, parseBudget } from "../../../config/budget";
import type { FixPlan, FixPlanRequest } from "../../../features/fixes/fix-plan";
import { showingErrors } from "../commands/register";
import { namedBy, requireMeasured, titleIn } from "../commands/target";
import type { Folder } from "../state/folder";
import type { Store } from "../state/store";
import { notice } from "../text/escape";
import { appliedInWords, runningTotal, stepRows, whatIsLeft, type StepRow } from "../text/fix-plan";
import type { Edits } from "./edits";
import { PlanDiff } from "./plan-diff";

type Planner = (only?: readonly string[]) => Promise<FixPlan>;

let running: Promise<void> | undefined;

/** One at a time: a second click while it plans or shows its list would close the first one's diff. */
export function getUnderBudget(store: Store, edits: Edits, argument: unknown): Promise<void> {
  return (running ??= planAndApply(store, edits, argument).finally(() => (running = undefined)));
}

/** Plans for the agent of the row or link, else for every agent, and applies the steps that stay ticked. */
async function planAndApply(store: Store, edits: Edits, argument: unknown): Promise<void> {
  const { folder } = await requireMeasured(store, argument);
  const title = titleIn(store, folder, "Get Under Budget");
  const agent = namedBy(store, argument).report?.agent;
  let planner = plannerFor(folder, { agent });
  let plan = await planner();
  if (plan.reached && plan.steps.length === 0) {
    planner = plannerFor(folder, { agent, to: await askForTarget(title) });
    plan = await planner();
  }
  if (plan.steps.length === 0) {
    const why = plan.reached
      ? "The target is already reached."
      : `No step gets closer to the target. ${whatIsLeft(plan)}`;
    void vscode.window.showInformationMessage(notice(why));
    return;
  }

  const diff = new PlanDiff(folder);
  const ticked = await review(title, plan, planner, diff).finally(() => diff.dispose());
  if (ticked.length === 0) return;
  // A file may have been edited while the list was open.
  const chosen = await planner(ticked);
  await edits.applyAndTell(folder, chosen, appliedInWords(chosen));
}

function plannerFor(folder: Folder, request: FixPlanRequest): Planner {
  return async (only) => {
    const progress = { location: vscode.ProgressLocation.Window, title: "Token Budget: planning" };
    const plan = await vscode.window.withProgress(progress, () => folder.ask("fixPlan", { ...request, only }));
    if (!plan) throw new TokenBudgetError(folder.failure?.message ?? "Measuring was stopped, so there is no plan.");
    return plan;
  };
}

async function askForTarget(title: string): Promise<string> {
  const target = await vscode.window.showInputBox({
    title,
    prompt: "It is within budget. Give a lower target to trim it further.",
    placeHolder: "10k",
    validateInput: (typed) => (parseBudget(typed) ? undefined : `Give ${BUDGET_HELP}.`),
  });
  if (target === undefined) throw new vscode.CancellationError();
  return target;
}

/** The ids of the ticked steps. None when the list is dismissed. */
async function review(title: string, plan: FixPlan, planner: Planner, diff: PlanDiff): Promise<string[]> {
  await diff.show(plan.files);
  const picker = vscode.window.createQuickPick<StepRow>();
  picker.canSelectMany = picker.ignoreFocusOut = picker.matchOnDetail = true;
  picker.title = `${title}: ${runningTotal(plan)}`;
  picker.placeholder = whatIsLeft(plan) || "Untick a step to keep its text where it is. No text is lost.";
  picker.selectedItems = picker.items = stepRows(plan);

  const ticked = (): string[] => picker.items.filter((row) => picker.selectedItems.includes(row)).map(({ id }) => id);
  let [measured, isOpen] = [ticked().join(), true];
  const measure = async (): Promise<void> => {
    if (picker.busy) return;
    picker.busy = true;
    try {
      while (isOpen && measured !== ticked().join()) {
        measured = ticked().join();
        const subset = await planner(ticked());
        picker.title = `${title}: ${runningTotal(subset)}`;
        if (measured === ticked().join()) await diff.show(subset.files);
      }
    } finally {
      picker.busy = false;
    }
  };
  picker.onDidChangeSelection(() => showingErrors(measure));
  picker.show();
  return new Promise<string[]>((resolve) => {
    picker.onDidAccept(() => resolve(ticked()));
    picker.onDidHide(() => resolve([]));
  }).finally(() => {
    isOpen = false;
    picker.dispose();
  });
}
