import type { Scan } from "../../agents/scan";
import type { SettingChange } from "../../agents/switches";
import { attempted, TokenBudgetError } from "../../base/errors";
import { appendToList, setConfigKey } from "../../config/edit";
import { below, childOf, foldersDownTo } from "../../files/paths";
import type { FileChange } from "../fixes/fix";
import { isEditable } from "../markdown/protected";
import { changedToml } from "./toml";

/** It keeps the file's comments and layout, and throws where it could not. */
export function settingsChange(scan: Scan, setting: SettingChange): FileChange {
  const document = scan.read(setting.path);
  const isUsable = document ? isEditable(document) : !scan.find(setting.path);
  const text = isUsable ? changedText(document?.text ?? "", setting) : undefined;
  if (text === undefined) {
    const key = setting.keys.join(".");
    throw new TokenBudgetError(
      `${scan.display(setting.path)} cannot take ${key}. Check its syntax, that it is UTF-8, and that key's value.`,
    );
  }
  if (!document) return { path: realPathOfNew(scan, setting.path), before: null, after: text, hasBom: false };
  return { path: document.realPath, before: document.text, after: text, hasBom: document.hasBom };
}

function changedText(text: string, change: SettingChange): string | undefined {
  if (change.path.endsWith(".toml")) return changedToml(text, change);
  const { keys } = change;
  return attempted(() =>
    "set" in change ? setConfigKey(text, keys, change.set) : appendToList(text, keys, change.append),
  );
}

/** A folder on the way may be a link, as `~/.claude` often is. */
function realPathOfNew(scan: Scan, path: string): string {
  const folder = foldersDownTo(path).findLast((above) => scan.find(above)) ?? path;
  return childOf(scan.find(folder)?.realPath ?? folder, below(folder, path));
}
