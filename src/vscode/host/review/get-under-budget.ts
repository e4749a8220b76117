// The command: who is to choose the steps. The review takes over from there.
import * as vscode from "vscode";
import { HEADLESS_CLIENTS } from "../../../agents/headless";
import { BUDGET_HELP, parseBudget } from "../../../config/budget";
import type { Basis } from "../../../features/fixes/review";
import { programOf } from "../../../node/ask-client";
import type { Proposal } from "../../worker/planning";
import { namedBy, requireMeasured, titleIn } from "../commands/target";
import type { Folder } from "../state/folder";
import type { Store } from "../state/store";
import { notice, plain } from "../text/escape";
import { outcomeOf, whatIsLeft } from "../text/fix-plan";
import { asked, clientAsker, pickModel } from "./ask-model";
import { answerOf } from "./answer-of";
import type { ReviewPane } from "./pane";

interface Authored extends Proposal {
  readonly author: string;
}

interface Way extends vscode.QuickPickItem {
  readonly take?: () => Authored | Promise<Authored | undefined>;
}

let running: Promise<void> | undefined;

/** One at a time, so that a second click asks no model twice. */
export function getUnderBudget(store: Store, pane: ReviewPane, argument: unknown): Promise<void> {
  return (running ??= planAndReview(store, pane, argument).finally(() => (running = undefined)));
}

/** Plans for the agent of the row or link, else for every agent. */
async function planAndReview(store: Store, pane: ReviewPane, argument: unknown): Promise<void> {
  const { folder } = await requireMeasured(store, argument);
  const title = titleIn(store, folder, "Get Under Budget");
  const agent = namedBy(store, argument).report?.agent;
  const isDone = ({ plan }: Proposal): boolean => plan.reached && plan.steps.length === 0;
  let safe = await builtInPlan(folder, { agent }, false);
  if (isDone(safe)) safe = await builtInPlan(folder, { agent, to: await askForTarget(title) }, false);

  const chosen = isDone(safe) ? { ...safe, author: "" } : await chooseWay(folder, title, safe);
  if (!chosen) return;
  if (chosen.plan.steps.length > 0) return pane.open(folder, chosen, titleIn(store, folder, chosen.author), argument);
  const why = isDone(chosen)
    ? "The target is already reached."
    : `No step gets closer to the target. ${whatIsLeft(chosen.plan)}`;
  void vscode.window.showInformationMessage(notice(why));
}

async function chooseWay(folder: Folder, title: string, safe: Proposal): Promise<Authored | undefined> {
  const { target } = safe.basis;
  const { isTrusted } = vscode.workspace;
  const hasSafeSteps = safe.plan.steps.length > 0;
  const safeWay: Way = {
    label: "Take only safe steps",
    description: plain(outcomeOf(safe.plan)),
    detail: "Duplicates, listings and pages for people. No instruction is taken away.",
    take: () => ({ ...safe, author: "Safe steps" }),
  };
  const unsafeWay: Way = {
    label: "Also move instructions",
    description: "unsafe steps",
    detail: "The built-in planner moves whole sections, judged only by their size and form.",
    take: async () => ({ ...(await builtInPlan(folder, target, true)), author: "Chosen by the built-in planner" }),
  };
  const ways = [
    ...(hasSafeSteps ? [safeWay] : []),
    unsafeWay,
    ...(isTrusted ? await waysToAsk(folder, title, target) : []),
  ];
  const placeHolder = [
    !hasSafeSteps && "There are no safe steps.",
    "Who chooses the steps? You review them next.",
    !isTrusted && "In Restricted Mode no model is asked.",
  ];
  const way = await vscode.window.showQuickPick(ways, { title, placeHolder: placeHolder.filter(Boolean).join(" ") });
  return way?.take?.();
}

async function waysToAsk(folder: Folder, title: string, target: Basis["target"]): Promise<Way[]> {
  const question = await answerOf(folder, "question", target);
  const clients = HEADLESS_CLIENTS.filter((client) => programOf(client, process.env));
  return [
    { label: "ask a model", kind: vscode.QuickPickItemKind.Separator },
    ...clients.map((client) => ({
      label: `Ask ${client.name}`,
      description: `on your account, with no tools${client.alsoSends ? `; it adds your ${client.alsoSends}` : ""}`,
      detail: plain(`Sends ${question.contents}.`),
      take: () => asked(folder, question, clientAsker(client)),
    })),
    {
      label: "Ask one of the editor's language models…",
      detail: plain(`Sends ${question.contents}.`),
      take: async () => asked(folder, question, await pickModel(title)),
    },
    {
      label: "Show what a model would be sent",
      take: async () => {
        await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ content: question.prompt }));
        return undefined;
      },
    },
  ];
}

function builtInPlan(folder: Folder, target: Basis["target"], unsafe: boolean): Thenable<Proposal> {
  const progress = { location: vscode.ProgressLocation.Window, title: "Token Budget: planning" };
  return vscode.window.withProgress(progress, () => answerOf(folder, "builtInPlan", target, unsafe));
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
