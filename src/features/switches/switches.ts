// Turning off a plugin, a skill, a subagent, an MCP server or a tool, in the agent's own settings.
import type { Scan } from "../../agents/scan";
import { itemsOf, SWITCH_KINDS, type SettingChange, type Switchable } from "../../agents/switches";
import type { Auditor } from "../../audit/auditor";
import type { Measurement } from "../../audit/measurement";
import { Passes } from "../../audit/passes";
import { totalOf, type Row } from "../../audit/rows";
import { lookOnly } from "../../audit/selection";
import { attempted, TokenBudgetError } from "../../base/errors";
import { nearest } from "../../base/nearest";
import { labelledTokens } from "../../base/text/numbers";
import type { AgentId } from "../../config/agent-ids";
import { absolutePath, isInRoot, nameOf } from "../../files/paths";
import { bytesAfter, editOf } from "../fixes/change";
import type { Edit, FileChange } from "../fixes/fix";
import { settingsChange } from "./settings-edit";

const ID = /^off:([^:]+):([^:]+):(.+)$/s;

const NOUNS = { plugin: "plugin", skill: "skill", subagent: "subagent", mcp: "MCP server", tool: "tool" } as const;

/** Plain data. */
export interface Switch {
  /** For `fix --only`: "off:claude:plugin:review@acme", "off:codex:tool:github/create_issue". */
  readonly id: string;
  readonly agent: AgentId;
  /** "Turn off the plugin review@acme for Claude Code". */
  readonly action: string;
  /** "saves ~337 tokens, and text that was cut off comes back". */
  readonly gain: string;
  /** The action, with the gain and the file. */
  readonly title: string;
  /** Of the settings file, as a report gives it. */
  readonly path: string;
  /** True where the agent has no personal setting for it, so that the shared file is edited. */
  readonly isShared: boolean;
  /** True where the setting holds in all of this user's projects, and not only in this one. */
  readonly isForEveryProject: boolean;
  /** How far `personalTotal` falls. It is less than the item weighs when text that a cap had cut takes its room. */
  readonly saving: number;
  readonly edit: Edit;
}

interface Drafted {
  readonly offer: Switch;
  readonly change: FileChange;
}

export function isSwitchId(id: string): boolean {
  return id.startsWith("off:");
}

/** Undefined when the agent does not load the item, or has no setting that turns it off. */
export function switchFor(auditor: Auditor, measurement: Measurement, item: Switchable): Switch | undefined {
  return attempted(() => requireSwitch(auditor, measurement, item));
}

/** The same, but it throws, saying why. */
export function requireSwitch(auditor: Auditor, measurement: Measurement, item: Switchable): Switch {
  return switchOf(auditor, measurement, item).offer;
}

/** The kinds of thing that the agent has a setting for. */
export function switchKindsOf({ memo, workspace }: Auditor, { agent }: Measurement): Switchable["kind"][] {
  const switches = agent.switches?.(new Passes(memo).personal(lookOnly(workspace.cwd))) ?? {};
  return SWITCH_KINDS.filter((kind) => kind in switches);
}

/** For the first start folder that loads the item. It throws, saying why, where there is no such switch. */
export function switchById(auditor: Auditor, id: string): Drafted {
  const personal = withPersonal(auditor);
  const { measurements } = personal.measure();
  const known = measurements.flatMap((measurement) =>
    (measurement.personal?.rows ?? []).flatMap(({ entry }) =>
      itemsOf(entry).map((item) => ({ id: idOf(measurement.agent.id, item), item, measurement })),
    ),
  );
  const found = known.find((one) => one.id === id);
  if (found) return switchOf(personal, found.measurement, found.item);
  const [meant] = nearest(
    id,
    known.map((one) => one.id),
    1,
  );
  const help = ID.test(id)
    ? "It is off already, or not loaded here."
    : `Write off:AGENT:KIND:NAME, where KIND is one of ${SWITCH_KINDS.join(", ")}.`;
  throw new TokenBudgetError(`There is no switch ${id}. ${help}${meant ? ` Did you mean ${meant}?` : ""}`);
}

function switchOf(auditor: Auditor, { agent, report }: Measurement, item: Switchable): Drafted {
  const { root, home } = auditor.workspace;
  const cwd = absolutePath(report.cwd, root, home);
  const personal = withPersonal(auditor);
  const before = personal.measureAgent(agent, cwd);
  const id = idOf(agent.id, item);
  const rowsOfItem = (measured: Measurement): Row[] =>
    (measured.personal?.rows ?? []).filter(({ entry }) => itemsOf(entry).some((other) => idOf(agent.id, other) === id));
  const rows = rowsOfItem(before);
  const scan = new Passes(personal.memo).personal({ cwd, model: before.model, count: before.counter.count });
  const what = `the ${NOUNS[item.kind]} ${item.name}${item.server === undefined ? "" : ` of ${item.server}`}`;

  let fault: unknown;
  for (const setting of rows.length > 0 ? settingsFor(before, scan, item, rows) : []) {
    let change: FileChange;
    try {
      change = settingsChange(scan, setting);
    } catch (error) {
      fault ??= error;
      continue;
    }
    const after = personal.fork(bytesAfter([change])).measureAgent(agent, cwd);
    if (rowsOfItem(after).length > 0) continue;

    const saving = (before.report.personalTotal ?? 0) - (after.report.personalTotal ?? 0);
    const path = scan.display(setting.path);
    const isShared = isInRoot(path) && !nameOf(path).includes(".local.");
    const isForEveryProject = !isInRoot(path) && !setting.isForProject;
    const action = `Turn off ${what} for ${agent.name}`;
    const gain = gainOf(before, after, rows, saving);
    const title = `${action}: ${gain} (edits ${path}${isShared ? ", which the team shares" : ""})`;
    return {
      change,
      offer: {
        id,
        agent: agent.id,
        action,
        gain,
        title,
        path,
        isShared,
        isForEveryProject,
        saving,
        edit: editOf([change]),
      },
    };
  }
  if (fault instanceof Error) throw fault;
  const plugin = item.kind === "plugin" ? undefined : rows[0]?.entry.plugin;
  const advice =
    plugin === undefined ? "" : ` Turn off its plugin: ${idOf(agent.id, { kind: "plugin", name: plugin })}.`;
  throw new TokenBudgetError(`No setting of yours makes ${agent.name} leave out ${what}.${advice}`);
}

function settingsFor({ agent }: Measurement, scan: Scan, item: Switchable, rows: readonly Row[]): SettingChange[] {
  const { kind, name, server: serverName = name } = item;
  const switches = agent.switches?.(scan) ?? {};
  if (kind !== "mcp" && kind !== "tool") return switches[kind]?.(name) ?? [];
  const server = agent.mcp?.servers(scan).find((known) => known.name === serverName);
  const others = rows
    .flatMap(({ entry }) => entry.tools ?? [])
    .flatMap((tool) => (tool.name === name ? [] : tool.name));
  return (server && switches[kind]?.(server, name, others)) ?? [];
}

function gainOf(before: Measurement, after: Measurement, rows: readonly Row[], saving: number): string {
  const tokens = (count: number): string => labelledTokens(count, before.counter.kind);
  const unmeasured = rows.some((row) => row.tokens === null);
  if (unmeasured && totalOf(rows) === 0) return "the saving is not measured";
  const lostOutside = ({ personal }: Measurement): number =>
    (personal?.rows ?? []).filter(({ id, losses }) => losses.length > 0 && !rows.some((row) => row.id === id)).length;
  const gain = saving < 0 ? `adds ${tokens(-saving)}` : `saves ${unmeasured ? "at least " : ""}${tokens(saving)}`;
  return lostOutside(after) < lostOutside(before) ? `${gain}, and text that was cut off comes back` : gain;
}

function idOf(agent: AgentId, { kind, name, server }: Switchable): string {
  return `off:${agent}:${kind}:${server === undefined ? "" : `${server}/`}${name}`;
}

function withPersonal(auditor: Auditor): Auditor {
  return auditor.options.user ? auditor : auditor.fork(new Map(), { user: true });
}
