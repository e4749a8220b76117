// Asks a model for a plan: one of the editor's, or a client that is installed.
import * as vscode from "vscode";
import type { Headless } from "../../../agents/shared/headless";
import { messageOf, TokenBudgetError } from "../../../base/errors";
import { ANSWER_SECONDS, askForPlan, MOST_ANSWERS } from "../../../features/fixes/ask";
import { PLAN_LIMITS } from "../../../features/fixes/plan";
import { PlanError } from "../../../features/fixes/plan-error";
import { askClient } from "../../../node/ask-client";
import type { Proposal } from "../../worker/planning";
import type { QueryAnswer } from "../../worker/queries";
import type { Folder } from "../state/folder";
import { notice, plain } from "../text/escape";
import { answerOf } from "./answer-of";

interface Asker {
  readonly name: string;
  readonly ask: (question: string, signal: AbortSignal) => Promise<string>;
}

export function clientAsker(client: Headless): Asker {
  return {
    name: client.name,
    ask: (question, signal) => askClient(client, question, { env: process.env, seconds: ANSWER_SECONDS, signal }),
  };
}

export async function pickModel(title: string): Promise<Asker> {
  const models = await vscode.lm.selectChatModels();
  if (models.length === 0)
    throw new TokenBudgetError(
      "The editor has no language model. Sign in to its chat, or install an extension that provides one.",
    );
  const picked = await vscode.window.showQuickPick(
    models.map((model) => ({ label: plain(model.name), description: plain(model.vendor), model })),
    { title, placeHolder: "Which model is asked? A large one chooses better." },
  );
  if (!picked) throw new vscode.CancellationError();
  return { name: picked.model.name, ask: (question, signal) => askModel(picked.model, question, signal) };
}

/** Under a notification whose Cancel button stops it. */
export async function asked(
  folder: Folder,
  { prompt, basis }: QueryAnswer<"question">,
  { name, ask }: Asker,
): Promise<Proposal & { author: string }> {
  const options = {
    location: vscode.ProgressLocation.Notification,
    title: notice(`Asking ${name}`),
    cancellable: true,
  };
  const plan = await vscode.window.withProgress(options, (progress, token) => {
    const stop = new AbortController();
    token.onCancellationRequested(() => stop.abort(new vscode.CancellationError()));
    let news = "";
    return askForPlan({
      prompt,
      signal: stop.signal,
      ask(question, number) {
        progress.report({ message: notice(`waiting for answer ${number} of at most ${MOST_ANSWERS}. ${news}`) });
        return ask(question, stop.signal);
      },
      async measure(data) {
        const result = await answerOf(folder, "planOrFaults", basis, data);
        if ("faults" in result) throw new PlanError(result.faults);
        return result;
      },
      tell: (told) => void (news = told),
    });
  });
  return { plan, basis, author: `Chosen by ${name}` };
}

async function askModel(model: vscode.LanguageModelChat, question: string, signal: AbortSignal): Promise<string> {
  const request = new vscode.CancellationTokenSource();
  const read = async (): Promise<string> => {
    if ((await model.countTokens(question)) > model.maxInputTokens)
      throw new Error("The question is too long for it. Pick another model.");
    const { text } = await model.sendRequest(
      [vscode.LanguageModelChatMessage.User(question)],
      { justification: "To choose which of the project's instructions stay loaded." },
      request.token,
    );
    let answer = "";
    for await (const part of text) if ((answer += part).length > PLAN_LIMITS.bytes) break;
    return answer;
  };
  let timer: NodeJS.Timeout | undefined;
  // A provider need not heed a cancellation, so the answer is not waited for.
  return new Promise<string>((resolve, reject) => {
    const fail = (why: string): void => reject(new TokenBudgetError(`${model.name} did not answer. ${why}`));
    timer = setTimeout(() => fail(`It was stopped after ${ANSWER_SECONDS} seconds.`), ANSWER_SECONDS * 1000);
    signal.addEventListener("abort", () => reject(new vscode.CancellationError()));
    read().then(resolve, (error: unknown) => fail(messageOf(error)));
  }).finally(() => {
    clearTimeout(timer);
    request.cancel();
    request.dispose();
  });
}
