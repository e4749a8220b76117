// What the tests need done inside the editor. They talk to it through input boxes.
const { writeFileSync } = require("node:fs");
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

exports.activate = () => {
  vscode.commands.registerCommand("helper.callTool", callTool);
  vscode.commands.registerCommand("helper.reset", reset);
};
