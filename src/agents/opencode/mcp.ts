import { compileGlob } from "../../files/glob";
import { agentsOwnTools, definition, once, safeName, toolCount } from "../mcp/sending";
import { declaredIn, serverOf } from "../mcp/servers";
import type { McpSupport, Measured, Sent } from "../mcp/support";
import type { Syntax } from "../mcp/variables";
import { asFields } from "../../base/text/fields";
import { standIn } from "../shared/stand-in";
import { everySetting, type Layer } from "../shared/layers";
import { permissionsIn, readConfig } from "./config";
import { catalogPart, isInCatalog } from "./v2-catalog";

const RESOURCE_TOOL_TOKENS = 285;
const CATALOG_HINT_CHARACTERS = 63;

const SYNTAXES: readonly Syntax[] = [
  { pattern: /\{env:([^}]+)\}/g, value: ([name = ""], sources) => sources.variable(name) ?? "" },
  { pattern: /\{file:([^}]+)\}/g, value: ([path = ""], sources) => sources.file(path) },
];

export const mcp: McpSupport = {
  servers(scan) {
    const { layers, isV2 } = readConfig(scan);
    const isAllowed = toolTest(layers);
    return declaredIn(layers, "mcp", isV2 ? "replace" : "merge").flatMap(({ name, path, fields }) => {
      const [command, ...args] = [fields.command].flat();
      return serverOf(
        scan,
        { name, path, fields: { ...fields, command, args, env: fields.environment } },
        {
          syntaxes: SYNTAXES,
          isDisabled: fields.enabled === false,
          allowsTool: (tool) => isAllowed(fullName(name, tool)),
        },
      );
    });
  },

  send(server, all, scan) {
    const { name, instructions } = server;
    const { isV2 } = readConfig(scan);
    const isListed = isV2 && isInCatalog(server);
    const { tier, what, parts } = isListed ? catalogPart(server, all) : schemas(server);
    const hasInstructions = (other: Measured): boolean => other.instructions !== "";
    const text = isListed ? `${standIn(CATALOG_HINT_CHARACTERS + name.length)}\n${instructions}` : instructions;
    return {
      tier: instructions ? "always" : tier,
      what: `${what}${instructions && ", its instructions"}`,
      parts: [
        ...parts,
        once(server, all, ({ hasResources }) => hasResources && !isV2, agentsOwnTools(RESOURCE_TOOL_TOKENS)),
        once(server, all, hasInstructions, "<mcp_instructions>\n"),
        instructions && `  <server name="${name}">\n${text.replace(/^/gm, "    ")}\n  </server>\n`,
        once(server, all.toReversed(), hasInstructions, "</mcp_instructions>\n"),
      ],
    };
  },
};

function schemas({ name, tools }: Measured): Sent {
  const parts = tools.map(({ name: tool, description, inputSchema }) =>
    definition({
      name: fullName(name, tool),
      description,
      input_schema: { ...inputSchema, properties: asFields(inputSchema.properties), additionalProperties: false },
      eager_input_streaming: true,
    }),
  );
  return { tier: "always", what: `the schemas of ${toolCount(tools)}`, parts };
}

export function fullName(server: string, tool: string): string {
  return `${safeName(server)}_${safeName(tool)}`;
}

/** `tools` and `permission` both take patterns of names. The last one that matches decides. */
function toolTest(layers: readonly Layer[]): (name: string) => boolean {
  const rules = [...everySetting(layers, "tools"), ...everySetting(layers, "permission")].flatMap(({ value }) =>
    permissionsIn(value).map(([pattern, action]) => ({ glob: compileGlob(pattern), action })),
  );
  return (name) => {
    const action = rules.findLast(({ glob }) => glob.matches(name))?.action;
    return action !== false && action !== "deny";
  };
}
