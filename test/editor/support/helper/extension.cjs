// What the tests need done inside the editor. They talk to it through input boxes.
const { readFileSync, writeFileSync } = require("node:fs");
const { homedir } = require("node:os");
const { setTimeout: pause } = require("node:timers/promises");
const { isDeepStrictEqual } = require("node:util");
const vscode = require("vscode");

const run = vscode.commands.executeCommand;
const ask = (title) => vscode.window.showInputBox({ title, ignoreFocusOut: true });

/** Calls a language model tool as a chat agent does, and writes the answer to the file that the request names. */
async function callTool() {
  const { name, input, answerFile } = JSON.parse(await ask("Tool call"));
  const answer = await vscode.lm.invokeTool(name, { input }).then(
    ({ content }) => content.map(({ value }) => value).join(""),
    (error) => `Error: ${error.message}`,
  );
  writeFileSync(answerFile, answer);
}

/** The editors are closed before the files are put back, so that none writes to them again. */
async function reset() {
  for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await vscode.window.showTextDocument(document);
    await run("workbench.action.revertAndCloseActiveEditor");
  }
  await run("workbench.action.closeAllGroups");
  await run("workbench.action.closePanel");
  await run("workbench.view.explorer");

  const { hasChanged, settings } = JSON.parse(await ask("Put the files back"));
  const isInUse = ([key, value]) =>
    isDeepStrictEqual(vscode.workspace.getConfiguration().inspect(key)?.workspaceValue, value);
  while (!settings.every(isInUse)) await pause(20);
  for (const { uri } of vscode.workspace.workspaceFolders.toReversed())
    await run("tokenBudget.resetPicks", { folderId: uri.toString() });
  if (hasChanged) await run("tokenBudget.refresh");
  await run("notifications.clearAll");
  await ask("The window is reset");
}

/** A language model that gives the replies in ~/model.json in turn, and notes there what it is asked. It never answers with null. */
const model = {
  provideLanguageModelChatInformation: () => [
    {
      id: "scripted",
      name: "Scripted Model",
      family: "test",
      version: "1",
      maxInputTokens: 100_000,
      maxOutputTokens: 8000,
      capabilities: {},
    },
  ],
  provideTokenCount: async (_, text) => Math.ceil(String(text).length / 4),
  async provideLanguageModelChatResponse(_, messages, { tools = [] }, progress, token) {
    const file = `${homedir()}/model.json`;
    const { replies, calls = [] } = JSON.parse(readFileSync(file, "utf8"));
    const call = { question: messages.flatMap(({ content }) => content.map(({ value }) => value)).join(""), tools };
    writeFileSync(file, JSON.stringify({ replies, calls: [...calls, call] }));
    const reply = replies[calls.length];
    if (reply === null) await new Promise((resolve) => token.onCancellationRequested(resolve));
    else for (const part of reply.match(/[^]{1,40}/g)) progress.report(new vscode.LanguageModelTextPart(part));
  },
};

exports.activate = () => {
  vscode.lm.registerLanguageModelChatProvider("helper", model);
  vscode.commands.registerCommand("helper.callTool", callTool);
  vscode.commands.registerCommand("helper.openTree", () =>
    run("tokenBudget.showInTree").then(() => ask("The tree is open")),
  );
  vscode.commands.registerCommand("helper.reset", reset);
};
