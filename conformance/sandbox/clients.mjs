// How each real client is pointed at the mock endpoint.

export const WORKSPACE = "/box/ws";
export const HOME = "/home/user";
export const PORT = 8787;

const MOCK = `http://127.0.0.1:${PORT}`;
const KEY = "fake-key-for-local-mock";

/** Adds top-level keys to a JSON file. Keys that the probe supplied win. */
const seeded = (defaults) => (text) =>
  JSON.stringify({ ...defaults, ...JSON.parse(text.replace(/^\/\/.*/gm, "") || "{}") });

/** Both packages name their program opencode, so npm's link to it may be either's. */
const opencode = ({ prompt, model = "claude-sonnet-4-5", tty }, npmPackage) => ({
  program: `../${npmPackage}/bin/opencode.exe`,
  args: [tty ? "--prompt" : "run", prompt, "-m", `anthropic/${model}`],
  env: {
    OPENCODE_CONFIG_CONTENT: JSON.stringify({
      ...(tty && { model: `anthropic/${model}` }),
      provider: { anthropic: { options: { baseURL: `${MOCK}/v1`, apiKey: KEY } } },
    }),
    OPENCODE_DISABLE_AUTOUPDATE: "1",
    OPENCODE_DISABLE_MODELS_FETCH: "1",
    npm_config_offline: "true",
  },
  home: {},
});

/** The id that Token Budget has for a client. */
export const agentOf = (client) => (client === "opencode2" ? "opencode" : client);

/**
 * For a job, each gives its program, arguments and variables, in `home` an edit for each file that it needs, and in
 * `setUp` the arguments of a command that has to run first.
 */
export const CLIENTS = {
  claude: ({ prompt, model, untrusted, tty }) => ({
    program: "claude",
    args: [...(tty ? [] : ["-p"]), prompt, ...(model ? ["--model", model] : [])],
    env: { ANTHROPIC_BASE_URL: MOCK, ANTHROPIC_API_KEY: KEY, DISABLE_AUTOUPDATER: "1" },
    home: {
      ".claude.json": seeded({
        hasCompletedOnboarding: true,
        customApiKeyResponses: { approved: [KEY.slice(-20)] },
        projects: { [WORKSPACE]: { hasTrustDialogAccepted: !untrusted } },
      }),
    },
  }),
  codex: ({ prompt, model, untrusted, tty }) => ({
    program: "codex",
    args: [...(tty ? [] : ["exec", "--skip-git-repo-check"]), ...(model ? ["-m", model] : []), prompt],
    env: { MOCK_KEY: KEY },
    home: {
      ".codex/config.toml": (text) =>
        text.includes("[model_providers.mock]")
          ? text
          : [
              'model_provider = "mock"',
              text,
              `[model_providers.mock]\nname = "mock"\nbase_url = "${MOCK}/v1"\nenv_key = "MOCK_KEY"\nwire_api = "responses"`,
              untrusted ? "" : `[projects."${WORKSPACE}"]\ntrust_level = "trusted"\n`,
            ].join("\n"),
    },
  }),
  gemini: ({ prompt, model, untrusted, tty }) => ({
    program: "gemini",
    args: [tty ? "-i" : "-p", prompt, ...(model ? ["-m", model] : [])],
    env: { GOOGLE_GEMINI_BASE_URL: MOCK, GEMINI_API_KEY: KEY },
    home: {
      ".gemini/settings.json": seeded({
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
      }),
      ".gemini/trustedFolders.json": seeded(untrusted ? {} : { [WORKSPACE]: "TRUST_FOLDER" }),
    },
  }),
  opencode: (job) => opencode(job, "opencode-ai"),
  opencode2: (job) => ({
    ...opencode(job, "@opencode/cli"),
    // This starts the background service, which takes in MCP tools a moment later. No request waits for that.
    setUp: ["mcp", "list"],
    waitMs: 4000,
    ...(job.tty && { args: ["--prompt", job.prompt] }),
    // Any run leaves this file, by which Token Budget knows opencode 2.
    home: { ".config/opencode/service.json": (text) => text || "{}" },
  }),
  "copilot-cli": ({ prompt, model = "claude-sonnet-4.5", untrusted, tty }) => ({
    program: "copilot",
    args: [tty ? "-i" : "-p", prompt],
    env: {
      COPILOT_OFFLINE: "true",
      COPILOT_PROVIDER_BASE_URL: `${MOCK}/v1`,
      COPILOT_PROVIDER_API_KEY: KEY,
      COPILOT_MODEL: model,
    },
    home: { ".copilot/config.json": seeded(untrusted ? {} : { trustedFolders: [WORKSPACE] }) },
  }),
  cline: ({ prompt, model = "claude-sonnet-4-5" }) => ({
    program: "cline",
    setUp: ["auth", "-p", "openai-compatible", "-k", KEY, "-m", model, "--baseurl", `${MOCK}/v1`],
    args: [prompt],
    env: {},
    home: {},
  }),
  continue: ({ prompt, model = "claude-sonnet-4-5" }) => ({
    program: "cn",
    args: ["--config", `${HOME}/.continue/config.yaml`, "-p", prompt],
    env: {},
    home: {
      // JSON is YAML too.
      ".continue/config.yaml": seeded({
        name: "probe",
        version: "1.0.0",
        schema: "v1",
        models: [{ name: model, provider: "anthropic", model, apiBase: `${MOCK}/v1`, apiKey: KEY }],
      }),
    },
  }),
};
