import { SYSTEM_PROMPT, type Headless } from "../shared/headless";

/** As the settings of the folder that it runs in, which win over the user's and leave an administrator's in force. */
const SETTINGS = {
  tools: { core: [], discoveryCommand: "" },
  hooksConfig: { enabled: false },
  skills: { enabled: false },
  experimental: { enableAgents: false },
  context: { includeDirectoryTree: false, memoryBoundaryMarkers: [] },
  ide: { enabled: false },
};

export const geminiHeadless: Headless = {
  agent: "gemini",
  name: "Gemini CLI",
  program: "gemini",
  signIn: "gemini",
  alsoSends: "~/.gemini/GEMINI.md",
  invocation: (question) => ({
    // Even with no tools, it would attach each @path that it finds in the user's includeDirectories.
    input: question.replaceAll("@", "\\@"),
    // An empty list of servers would allow them all.
    args: ["--extensions=none", "--allowed-mcp-server-names=token-budget-allows-none", "--output-format=text"],
    env: { GEMINI_CLI_TRUST_WORKSPACE: "true", GEMINI_SYSTEM_MD: "true", NO_BROWSER: "true" },
    files: {
      ".gemini/settings.json": JSON.stringify(SETTINGS),
      ".gemini/system.md": `${SYSTEM_PROMPT} Each @ in it has a backslash before it, which is not in the files.`,
    },
  }),
};
