// Codex has no one switch for its tools. Some come from features, some from the model's entry in its catalog, and each
// MCP server is turned off by name. --ignore-user-config would also drop the user's provider and model.
import * as v from "valibot";
import { attempted, TokenBudgetError } from "../../base/errors";
import { SYSTEM_PROMPT, type Headless } from "../shared/headless";

const FEATURES_OFF = [
  ...["apps", "code_mode", "code_mode_only", "goals", "hooks", "image_generation", "memories", "multi_agent"],
  ...["multi_agent_v2", "plugins", "request_permissions_tool", "shell_snapshot", "shell_tool", "sleep_tool"],
  ...["tool_suggest", "unbounded_connection_retries", "unified_exec", "view_image"],
];

const SETTINGS = [
  ...FEATURES_OFF.map((name) => `features.${name}=false`),
  "skills.include_instructions=false",
  "agents.enabled=false",
  "tools.experimental_request_user_input.enabled=false",
  "tools.update_plan.enabled=false",
  "web_search=disabled",
  "notify=[]",
  "approval_policy=never",
  "project_root_markers=[]",
  "include_environment_context=false",
  "include_permissions_instructions=false",
];

const WITHOUT_TOOLS = {
  tool_mode: null,
  apply_patch_tool_type: null,
  multi_agent_version: null,
  experimental_supported_tools: [],
  supports_search_tool: false,
};

export const codexHeadless: Headless = {
  agent: "codex",
  name: "Codex",
  program: "codex",
  signIn: "codex login",
  alsoSends: "~/.codex/AGENTS.md",
  async invocation(question, folder, output) {
    const listed = async <Schema extends v.GenericSchema>(schema: Schema, ...args: string[]) => {
      const text = await output([...flagsOf(SETTINGS), ...args]);
      const result = attempted(() => v.parse(schema, JSON.parse(text)));
      if (result) return result;
      throw new TokenBudgetError(`Could not read what "codex ${args.join(" ")}" prints, so Codex was not asked.`);
    };
    const servers = await listed(v.array(v.object({ name: v.string() })), "mcp", "list", "--json");
    const { models } = await listed(v.object({ models: v.array(v.looseObject({})) }), "debug", "models");
    const mentioned = [...new Set(question.match(/(?<=\$)[a-z][\w:-]*/gi))];
    const settings = [
      ...SETTINGS,
      // It would attach the user's skill for each "$name" in the question.
      `skills.config=[${mentioned.map((name) => `{name="${name}",enabled=false}`).join(",")}]`,
      // As a table, since a dotted key cannot hold a name with a dot. It is merged with the user's.
      `mcp_servers={${servers.map(({ name }) => `${JSON.stringify(name)}={enabled=false}`).join(",")}}`,
      `model_catalog_json=${JSON.stringify(`${folder}/models.json`)}`,
      `model_instructions_file=${JSON.stringify(`${folder}/system.md`)}`,
    ];
    return {
      args: ["exec", "--skip-git-repo-check", "--ephemeral", "--sandbox=read-only", ...flagsOf(settings), "-"],
      input: question,
      files: {
        "models.json": JSON.stringify({ models: models.map((model) => ({ ...model, ...WITHOUT_TOOLS })) }),
        "system.md": SYSTEM_PROMPT,
      },
    };
  },
};

function flagsOf(settings: readonly string[]): string[] {
  return settings.flatMap((setting) => ["-c", setting]);
}
