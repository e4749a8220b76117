// The writer's files, as the editor has them.
import { setTimeout as pause } from "node:timers/promises";
import * as vscode from "vscode";
import { diskStorage } from "../../../node/writer/disk-storage";
import { isSameText } from "../../../node/writer/turns";
import { Postponed, type Storage } from "../../../node/writer/writer";
import type { Folder } from "../state/folder";
import { exists } from "../state/uris";
import { documentOf, isActive, save, setText } from "./documents";

/** Longer than the time between the repeats of a held key, so that no text is saved that undo only passes through. */
const KEY_REPEAT_MS = 120;
/** The editor ignores a save while it prepares an auto-save, which then writes the text. Extensions can delay that. */
const AUTO_SAVE_MS = 5000;

/** The user has gone on in this document, and what it holds now is theirs to save. */
export class Overtaken extends Postponed {
  constructor(readonly document: vscode.TextDocument) {
    super();
  }
}

/**
 * A file is written on disk, and its editor then loads it as one step to undo. The editor in use cannot wait for that, so
 * it is edited and saved. `undoneIn` gives the document in which undo or redo has already made the edit.
 */
export function editorStorage(folder: Folder, undoneIn: () => vscode.TextDocument | undefined): Storage {
  const nameOf = (path: string): string => vscode.workspace.asRelativePath(folder.paths.uriOf(path));
  const isLocal = folder.workspaceFolder.uri.scheme === "file";
  const files = isLocal ? diskStorage(folder.paths.absolute("."), nameOf) : virtualStorage(folder, nameOf);

  const saveAs = async (document: vscode.TextDocument, path: string, text: string): Promise<void> => {
    const { version } = document;
    if (!isSameText(document.getText(), text)) throw new Overtaken(document);
    await save(document);
    const until = performance.now() + AUTO_SAVE_MS;
    while (!isSameText(await files.read(path), text)) {
      if (document.version !== version) throw new Overtaken(document);
      if (performance.now() > until) throw new Error("it could not be saved");
      await pause(20);
    }
  };

  return {
    ...files,
    async replace(path, text) {
      const document = documentOf(folder, path);
      if (document && document === undoneIn()) {
        const { version } = document;
        await pause(KEY_REPEAT_MS);
        if (document.version !== version) throw new Overtaken(document);
        return saveAs(document, path, text);
      }
      const before = await files.read(path);
      if (!document || !isActive(document) || !isSameText(document.getText(), before)) return files.replace(path, text);
      const unedited = document.getText();
      await setText(document, text);
      await saveAs(document, path, text).catch(async (error: unknown) => {
        // The writer will take the new files back, so a later save must not remove their text from this one.
        if (!(error instanceof Overtaken)) await setText(document, unedited);
        throw error;
      });
    },
  };
}

/** A virtual file system has no links and no modes, and nothing but this window writes plans to it. */
function virtualStorage(folder: Folder, nameOf: Storage["nameOf"]): Storage {
  const { fs } = vscode.workspace;
  const uriOf = (path: string): vscode.Uri => folder.paths.uriOf(path);
  const write = async (path: string, text: string): Promise<void> =>
    fs.writeFile(uriOf(path), new TextEncoder().encode(text));
  return {
    nameOf,
    identityOf: async (path) => ((await exists(uriOf(path))) ? path : undefined),
    read: async (path) => ((await exists(uriOf(path))) ? Buffer.from(await fs.readFile(uriOf(path))).toString() : null),
    async requireWritable(path) {
      const { permissions } = await fs.stat(uriOf(path));
      const isReadOnly = permissions === vscode.FilePermission.Readonly;
      if (isReadOnly || fs.isWritableFileSystem(uriOf(path).scheme) === false) throw new Error("it is read-only");
    },
    create: write,
    replace: write,
    remove: async (path) => fs.delete(uriOf(path)),
    async removeIfEmpty(path) {
      if ((await exists(uriOf(path))) && (await fs.readDirectory(uriOf(path))).length === 0)
        await fs.delete(uriOf(path));
    },
    exclusively: (work) => work(),
  };
}
