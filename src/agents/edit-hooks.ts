// The clients that can run `token-budget hook`. This list stands apart from the agents, so that the launcher can load it.
import { TokenBudgetError } from "../base/errors";
import { claudeHook } from "./claude/edit-hook";
import { codexHook } from "./codex/edit-hook";
import { copilotCliHook } from "./copilot-cli/edit-hook";
import { geminiHook } from "./gemini/edit-hook";
import type { EditHook } from "./shared/edit-hook";

export const EDIT_HOOKS: readonly EditHook[] = [claudeHook, codexHook, geminiHook, copilotCliHook];

export function editHookOf(id: string): EditHook {
  const hook = EDIT_HOOKS.find(({ agent }) => agent === id.toLowerCase());
  if (hook) return hook;
  const ids = EDIT_HOOKS.map(({ agent }) => agent).join(", ");
  throw new TokenBudgetError(`There is no hook for ${JSON.stringify(id)}. There is one for each of ${ids}.`);
}
