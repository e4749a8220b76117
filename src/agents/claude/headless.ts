import { SYSTEM_PROMPT, type Headless } from "../shared/headless";

export const claudeHeadless: Headless = {
  agent: "claude",
  name: "Claude Code",
  program: "claude",
  signIn: "claude auth login",
  invocation: (question) => ({
    input: question,
    args: [
      "--print",
      // No CLAUDE.md, skill, plugin, hook or server. --bare would also leave out a subscription's sign-in.
      "--safe-mode",
      "--strict-mcp-config",
      "--setting-sources=user",
      "--tools=",
      "--no-session-persistence",
      `--system-prompt=${SYSTEM_PROMPT}`,
    ],
    env: {
      // Even with no tools, it would attach each file that the question names as @path, such as an import from ~.
      CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
      // It is set in a session's shell, and some releases do not start inside another session.
      CLAUDECODE: undefined,
    },
  }),
};
