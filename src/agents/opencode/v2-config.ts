// opencode 2 takes the keys of opencode 1, and has new ones for the same things.
import { asFields, fieldAt } from "../../base/text/fields";
import type { Fields } from "../../base/text/frontmatter";
import type { Layer } from "../shared/layers";

export function hasV2Keys({ fields }: Layer): boolean {
  const hasKey = ["agents", "commands", "permissions", "plugins", "providers"].some((key) => key in fields);
  return hasKey || Array.isArray(fields.skills) || Object.keys(newServers(fields)).length > 0;
}

/** The same settings, as opencode 1 spells them. */
export function withV1Keys({ path, fields }: Layer): Layer {
  const each = (sections: unknown, respell: (section: Fields) => Fields): Fields =>
    Object.fromEntries(Object.entries(asFields(sections)).map(([name, one]) => [name, respell(asFields(one))]));
  // A section that only turns a server off is ignored.
  const declared = Object.entries(asFields(fields.mcp)).filter(([, section]) => isServer(section));
  const servers = each(newServers(fields), (server) => ({ ...server, enabled: server.disabled !== true }));
  const respelled = {
    agent: { ...asFields(fields.agent), ...each(fields.agents, agentWithV1Keys) },
    mcp: { ...Object.fromEntries(declared), ...servers },
    permission: permissionOf(fields),
    plugin: [fields.plugin, fields.plugins].flat(),
    provider: fields.providers ?? fields.provider,
    skills: Array.isArray(fields.skills) ? { paths: fields.skills } : fields.skills,
  };
  return { path, fields: Object.keys(fields).length > 0 ? { ...fields, ...respelled } : fields };
}

export function agentWithV1Keys(agent: Fields): Fields {
  const { system: prompt = agent.prompt, disabled: disable = agent.disable } = agent;
  return { ...agent, ...(prompt !== undefined && { prompt }), disable, permission: permissionOf(agent) };
}

function permissionOf({ permission, permissions }: Fields): unknown[] {
  const rules = (Array.isArray(permissions) ? permissions : []).map(asFields).map(({ action, resource, effect }) => ({
    [action === "subagent" ? "task" : String(action)]: resource === "*" ? effect : { [String(resource)]: effect },
  }));
  return [permission, ...rules];
}

function newServers({ mcp }: Fields): Fields {
  const servers = fieldAt(mcp, "servers");
  return isServer(servers) ? {} : asFields(servers);
}

function isServer(section: unknown): boolean {
  return typeof fieldAt(section, "type") === "string";
}
