import { Worker } from "node:worker_threads";
import * as vscode from "vscode";
import { setConfigKey } from "../../../config/edit";
import { CONFIG_FILE } from "../../../config/file-name";
import type { InstallProgress } from "../../../node/vocabulary-store";
import type { Store } from "../state/store";
import { choose } from "./choose";
import { editConfig } from "./config-file";
import { targetFolder } from "./target";

/** Installs ctok's vocabulary, and offers to make the workspace use it. */
export async function installVocabulary(store: Store, script: string, argument?: unknown): Promise<void> {
  const source = await choose(
    "Install the Claude vocabulary",
    "An unofficial vocabulary, measured by the ctok project (MIT)",
    [
      {
        label: "Download it",
        description: "two files from github.com/sanderland/ctok, checked by their hashes",
        value: "download",
      },
      {
        label: "Take it from a folder…",
        description: "that holds pieces_v3.json and pieces_v4_7.json",
        value: "folder",
      },
    ],
  );
  if (!source) return;
  const dialog = {
    title: "Folder with the vocabulary",
    openLabel: "Install",
    canSelectFolders: true,
    canSelectFiles: false,
  };
  const [from] = (source === "folder" && (await vscode.window.showOpenDialog(dialog))) || [];
  if (source === "folder" && !from) return;

  const options = {
    location: vscode.ProgressLocation.Notification,
    title: "Installing the Claude vocabulary",
    cancellable: true,
  };
  await vscode.window.withProgress(options, (progress, token) => install(script, from, progress, token));
  store.refresh();

  const use = "Use It Here";
  const message = `The Claude vocabulary is installed. To use it, "claudeCounter" is set to "vocabulary" in ${CONFIG_FILE}. Teammates and CI then have to install it too.`;
  if (store.current && (await vscode.window.showInformationMessage(message, use)) === use) {
    const folder = targetFolder(store, argument);
    await editConfig(folder, (text) => setConfigKey(text, ["claudeCounter"], "vocabulary"));
  }
}

/** Packing takes a second, so it has a thread of its own. Files are stored atomically, so ending it harms nothing. */
function install(
  script: string,
  from: vscode.Uri | undefined,
  progress: vscode.Progress<{ increment: number }>,
  token: vscode.CancellationToken,
): Promise<void> {
  const worker = new Worker(script, { workerData: from?.fsPath });
  let reported = 0;
  worker.on("message", ({ receivedBytes, totalBytes }: InstallProgress) => {
    progress.report({ increment: (100 * (receivedBytes - reported)) / totalBytes });
    reported = receivedBytes;
  });
  token.onCancellationRequested(() => worker.terminate());
  return new Promise((resolve, reject) => {
    worker.on("error", reject).on("exit", (code) => (code === 0 ? resolve() : reject(new vscode.CancellationError())));
  });
}
