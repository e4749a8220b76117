// The edits that have each client run `token-budget hook`. They keep the rest of its settings, comments included.
import { getNodeValue, type Node } from "jsonc-parser";
import { EDIT_HOOKS, editHookOf } from "../../agents/edit-hooks";
import { agentById } from "../../agents/registry";
import { HOOK_COMMAND, type EditHook } from "../../agents/shared/edit-hook";
import type { Auditor } from "../../audit/auditor";
import { attempted, TokenBudgetError } from "../../base/errors";
import { documentOf } from "../../base/text/document";
import { appendToList } from "../../config/edit";
import { below, childOf, foldersDownTo, isWithin } from "../../files/paths";
import type { FileChange } from "../../files/change";

export interface HookInstall extends Pick<EditHook, "agent" | "note"> {
  readonly name: string;
  /** Relative to the root. */
  readonly path: string;
  /** Absent where the hook is there already. */
  readonly file?: FileChange;
}

/** For one client, or for all. It throws if any of the files cannot take the hook. */
export function hookInstalls(auditor: Auditor, only?: string): HookInstall[] {
  return (only === undefined ? EDIT_HOOKS : [editHookOf(only)]).map((hook) => {
    const { agent, note, file: path } = hook;
    return { agent, name: agentById(agent).name, note, path, file: changeOf(auditor, hook) };
  });
}

function changeOf({ view, workspace: { root } }: Auditor, hook: EditHook): FileChange | undefined {
  const refuse = (why: string): never => {
    throw new TokenBudgetError(`No hook was installed, because ${hook.file} ${why}.`);
  };
  const wanted = childOf(root, hook.file);
  const nearest = foldersDownTo(wanted, root).findLast((above) => view.resolve(above)) ?? root;
  const real = view.resolve(nearest)?.realPath;
  if (real === undefined || !isWithin(root, real)) return refuse("leads through a link to no file of this project");

  if (nearest !== wanted) {
    const after = `${JSON.stringify({ ...hook.header, hooks: { [hook.event]: [hook.entry] } }, null, 2)}\n`;
    return { path: childOf(real, below(nearest, wanted)), before: null, after, hasBom: false };
  }
  const { text, hasBom } =
    attempted(() => documentOf(view.content(real, "saved"), real, real)) ?? refuse("is unreadable");
  const isOurs = (item: Node): boolean => JSON.stringify(getNodeValue(item)).includes(HOOK_COMMAND);
  const after =
    attempted(() => appendToList(text, ["hooks", hook.event], hook.entry, isOurs)) ??
    refuse(`is not valid JSON, or its hooks.${hook.event} is not a list. Fix that first`);
  return after === text ? undefined : { path: real, before: text, after, hasBom };
}
