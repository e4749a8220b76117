import { posixCommand, TIMEOUT_SECONDS, windowsCommand, type EditHook } from "../shared/edit-hook";

export const copilotCliHook: EditHook = {
  agent: "copilot-cli",
  file: ".github/hooks/token-budget.json",
  event: "postToolUse",
  header: { version: 1 },
  entry: {
    type: "command",
    matcher: "edit|create|apply_patch|bash|powershell",
    bash: posixCommand("copilot-cli"),
    powershell: windowsCommand("copilot-cli"),
    timeoutSec: TIMEOUT_SECONDS,
  },
  importers: ["AGENTS.md", "CLAUDE.md", ".github/copilot-instructions.md"],
  answer: (additionalContext) => ({ additionalContext }),
};
