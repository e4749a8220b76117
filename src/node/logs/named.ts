// The logs that a user names: files of any age and from anywhere, and folders of them.
import { readdirSync, statSync } from "node:fs";
import { JSON_LINES, type LogFormat } from "../../agents/logs/format";
import { agentById } from "../../agents/registry";
import { attempted, messageOf, TokenBudgetError } from "../../base/errors";
import type { Unread } from "../../features/usage/logs";
import { childOf } from "../../files/paths";
import { formatOf } from "./recognize";

const PERHAPS_A_LOG = /\.(?:json|db)$/;
const NEVER_ENTERED = /^(?:\.git|node_modules)$/;

interface Named {
  readonly logs: { readonly path: string; readonly format: LogFormat }[];
  readonly unread: Unread[];
}

/** A file that is named must be a log of one of `formats`. A folder must hold some log. */
export function logsAt(path: string, formats: readonly LogFormat[]): Named {
  try {
    if (attempted(() => statSync(path))?.isDirectory()) return logsIn(path, formats);
    const format = formatOf(path);
    if (!format || formats.includes(format)) return { logs: format ? [{ path, format }] : [], unread: [] };
    throw new Error(`it is a log of ${agentById(format.agent).name}. Leave out the agent`);
  } catch (error) {
    throw new TokenBudgetError(`Cannot read the log ${path}: ${messageOf(error)}.`);
  }
}

function logsIn(folder: string, formats: readonly LogFormat[]): Named {
  const { logs, unread }: Named = { logs: [], unread: [] };
  for (const path of filesIn(folder, unread)) {
    try {
      const format = JSON_LINES.test(path) || PERHAPS_A_LOG.test(path) ? formatOf(path) : undefined;
      if (format) logs.push({ path, format });
    } catch (error) {
      if (JSON_LINES.test(path)) unread.push({ path, why: messageOf(error) });
    }
  }
  if (logs.length + unread.length === 0) throw new Error("the folder holds no session log");
  return { logs: logs.filter(({ format }) => formats.includes(format)), unread };
}

/** It follows no link to a folder. */
function filesIn(folder: string, unread: Unread[]): string[] {
  const children = attempted(() => readdirSync(folder, { withFileTypes: true }));
  if (!children) unread.push({ path: folder, why: "it cannot be listed" });
  return (children ?? []).flatMap((child) => {
    const path = childOf(folder, child.name);
    return !child.isDirectory() ? path : NEVER_ENTERED.test(child.name) ? [] : filesIn(path, unread);
  });
}
