import { answerTo, posixCommand, TIMEOUT_SECONDS, windowsCommand, type EditHook } from "../shared/edit-hook";

export const codexHook: EditHook = {
  agent: "codex",
  file: ".codex/hooks.json",
  event: "PostToolUse",
  entry: {
    matcher: "apply_patch|Bash",
    hooks: [
      {
        type: "command",
        // It runs in the start folder, and no variable names the root.
        command: posixCommand("codex", "$(git rev-parse --show-cdup 2>/dev/null)"),
        commandWindows: windowsCommand("codex"),
        timeout: TIMEOUT_SECONDS,
      },
    ],
  },
  note: "Each user has to trust it once, with /hooks.",
  importers: [],
  answer: answerTo("PostToolUse"),
};
