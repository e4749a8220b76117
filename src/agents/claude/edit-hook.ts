import { answerTo, posixCommand, TIMEOUT_SECONDS, type EditHook } from "../shared/edit-hook";

export const claudeHook: EditHook = {
  agent: "claude",
  file: ".claude/settings.json",
  event: "PostToolUse",
  entry: {
    matcher: "Edit|MultiEdit|Write|Bash",
    // It runs in whichever folder the session has moved to. On Windows the shell is Git Bash.
    hooks: [
      { type: "command", command: posixCommand("claude", "${CLAUDE_PROJECT_DIR:-.}/"), timeout: TIMEOUT_SECONDS },
    ],
  },
  importers: ["CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", ".claude/CLAUDE.md", ".claude/AGENTS.md", ".claude/rules"],
  startVariable: "CLAUDE_PROJECT_DIR",
  // Copilot CLI runs this file's hooks too. Claude Code's own field is `tool_response`.
  isForeign: (event) => "tool_result" in event,
  answer: answerTo("PostToolUse"),
};
