import { relative } from "pathe";
import * as vscode from "vscode";
import { TokenBudgetError } from "../../../base/errors";
import { addToConfigList } from "../../../config/edit";
import type { PathPreview } from "../../../features/paths/preview";
import { isWithin } from "../../../files/paths";
import type { Folder } from "../state/folder";
import type { Store } from "../state/store";
import { notice, plain } from "../text/escape";
import type { Address } from "../text/links";
import { addedInWords, isAddable, matchesInWords } from "../text/path-preview";
import { choose } from "./choose";
import { configNameOf, configFolderOf, editConfig } from "./config-file";
import { targetFolder, titleIn } from "./target";

export async function addPath(store: Store, argument?: unknown): Promise<void> {
  const folder = targetFolder(store, argument);
  if (folder.failure) throw new TokenBudgetError(folder.failure.message);
  const base = shownPath(folder, configFolderOf(folder));
  const typed = await vscode.window.showInputBox({
    title: titleIn(store, folder, "Count a file, folder or glob"),
    prompt: notice(`A relative path starts from ${base}. It is added to "paths" in ${configNameOf(folder)}.`),
    placeHolder: "prompts/**/*.md",
    async validateInput(text) {
      const preview = text.trim() === "" ? undefined : await folder.ask("previewPath", text.trim());
      const { Info, Error } = vscode.InputBoxValidationSeverity;
      return preview && { message: notice(matchesInWords(preview, base)), severity: isAddable(preview) ? Info : Error };
    },
  });
  if (typed?.trim()) await add(store, folder, [typed.trim()]);
}

/** The Explorer passes the row that was clicked and all that are selected. */
export async function addFromExplorer(store: Store, clicked?: unknown, selected?: unknown): Promise<void> {
  const given = (Array.isArray(selected) && selected.length > 0 ? selected : [clicked]).filter(
    (uri) => uri instanceof vscode.Uri,
  );
  if (given.length === 0) return addPath(store);
  for (const folder of store.folders) {
    const paths = given.flatMap((uri) => (store.folderFor(uri) === folder && spelledForConfig(folder, uri)) || []);
    if (paths.length > 0) await add(store, folder, paths);
  }
}

async function add(store: Store, folder: Folder, paths: readonly string[]): Promise<void> {
  const previews: PathPreview[] = [];
  for (const path of paths) {
    const preview = folder.failure ? undefined : await folder.ask("previewPath", path);
    if (!preview) throw new TokenBudgetError(folder.failure?.message ?? "The folder is not measured yet. Try again.");
    if (!isAddable(preview))
      throw new TokenBudgetError(matchesInWords(preview, shownPath(folder, configFolderOf(folder))));
    previews.push(preview);
  }
  const exclude = await chosenOf([...new Set(previews.flatMap((preview) => preview.excludable))]);
  // A list in the config hides the setting of the same name, so a new list starts with the setting's items.
  const kept = await folder.ask("listsFromSettings");
  await editConfig(folder, (text) => {
    const withPaths = addToConfigList(text, ["paths"], [...(kept?.paths ?? []), ...paths]);
    return addToConfigList(withPaths, ["exclude"], exclude.length > 0 ? [...(kept?.exclude ?? []), ...exclude] : []);
  });
  store.focus(folder.workspaceFolder.uri);
  const address: Address = { folderId: folder.id, key: { agent: "custom", cwd: "." } };
  void vscode.window
    .showInformationMessage(notice(addedInWords(previews, configNameOf(folder))), "Show")
    .then((show) => show && vscode.commands.executeCommand("tokenBudget.showInTree", address));
}

async function chosenOf(patterns: readonly string[]): Promise<readonly string[]> {
  if (patterns.length === 0) return [];
  const listed = plain(patterns.join(", "));
  const chosen = await choose<readonly string[]>("Exclude installed packages?", "They are rarely an agent's context", [
    { label: `Exclude ${listed}`, description: 'added to "exclude"', value: patterns },
    { label: "Count them too", value: [] },
  ]);
  if (!chosen) throw new vscode.CancellationError();
  return chosen;
}

/** From ~, or else in full. */
function shownPath(folder: Folder, path: string): string {
  const home = folder.paths.absolute("~");
  return isWithin(home, path) ? `~${path.slice(home.length)}` : path;
}

function spelledForConfig(folder: Folder, uri: vscode.Uri): string | undefined {
  const path = folder.paths.pathOf(uri);
  return path && (relative(configFolderOf(folder), path) || ".");
}
