import { answerTo, posixCommand, TIMEOUT_SECONDS, windowsCommand, type EditHook } from "../shared/edit-hook";

// Gemini CLI gives one command to bash, or on Windows to PowerShell. Each of them takes the other's part for a comment.
const COMMAND = `echo \`# <#\` >/dev/null; ${posixCommand("gemini")}; exit #> | Out-Null; ${windowsCommand("gemini")}`;

export const geminiHook: EditHook = {
  agent: "gemini",
  file: ".gemini/settings.json",
  event: "AfterTool",
  entry: {
    matcher: "write_file|replace|run_shell_command",
    hooks: [{ name: "token-budget", type: "command", command: COMMAND, timeout: 1000 * TIMEOUT_SECONDS }],
  },
  importers: ["GEMINI.md"],
  answer: answerTo("AfterTool"),
};
