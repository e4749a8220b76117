// Turning a plugin, a skill, a subagent, an MCP server or a tool off and on, in the agent's own settings.
import { SWITCH_KINDS, type Switchable } from "../../agents/switches";
import type { Auditor } from "../../audit/auditor";
import type { Measurement } from "../../audit/measurement";
import { Passes } from "../../audit/passes";
import { totalOf, type Row } from "../../audit/rows";
import { lookOnly } from "../../audit/selection";
import { runAdvice } from "../../base/advice";
import { attempted, TokenBudgetError } from "../../base/errors";
import { nearest } from "../../base/nearest";
import { labelledTokens } from "../../base/text/numbers";
import { AGENT_IDS, type AgentId } from "../../config/agent-ids";
import { isInRoot, nameOf } from "../../files/paths";
import { bytesAfter, editOf } from "../../files/change";
import type { Edit, FileChange } from "../../files/change";
import { idOf, keyOf, SWITCH_NOUNS, type Direction } from "./ids";
import { Items, loadedIn, withOtherFiles, withPersonal, type Loaded } from "./items";
import { waysOff, waysOn } from "./settings-edit";

const ID = /^(off|on):([^:]+):([^:]+:.+)$/s;

/** Plain data. */
export interface Switch {
  /** For `fix --only`: "off:claude:plugin:review@acme", "on:codex:tool:github/create_issue". */
  readonly id: string;
  readonly agent: AgentId;
  /** "Turn off the plugin review@acme for Codex, in every project". */
  readonly action: string;
  /** "saves ~337 tokens, and truncated text comes back". */
  readonly gain: string;
  /** Of the settings file, as a report gives it. */
  readonly path: string;
  /** True where the agent has no personal setting for it, so that the shared file is edited. */
  readonly isShared: boolean;
  /** True where the setting holds in all of this user's projects, and not only in this one. */
  readonly isForEveryProject: boolean;
  /** How far `personalTotal` falls. It is less than the item weighs when text that a cap had truncated takes its room. */
  readonly saving: number;
  readonly files: readonly FileChange[];
  readonly edit: Edit;
}

interface Drafted {
  readonly offer: Switch;
  readonly change: FileChange;
}

export function isSwitchId(id: string): boolean {
  return /^(?:off|on):/.test(id);
}

/** Undefined when the agent does not load the item, or has no setting that turns it off. */
export function switchFor(auditor: Auditor, measurement: Measurement, item: Switchable): Switch | undefined {
  return attempted(() => requireSwitch(auditor, measurement, item, "off"));
}

/** It throws, saying why, where there is no such switch. */
export function requireSwitch(auditor: Auditor, measurement: Measurement, item: Switchable, to: Direction): Switch {
  return switchAmong([new Items(auditor, measurement)], to, measurement.agent.id, keyOf(item)).offer;
}

/** The kinds of thing that the agent has a setting for. */
export function switchKindsOf({ memo, workspace }: Auditor, { agent }: Measurement): Switchable["kind"][] {
  const switches = agent.switches?.(new Passes(memo).personal(lookOnly(workspace.cwd))) ?? {};
  return SWITCH_KINDS.filter((kind) => kind in switches);
}

export function turnedOff(auditor: Auditor, measurement: Measurement): Switchable[] {
  return measurement.agent.switches ? new Items(auditor, measurement).turnedOff().map(({ item }) => item) : [];
}

/** For the first start folder that has the item. It throws, saying why, where there is no such switch. */
export function switchById(auditor: Auditor, id: string): Drafted {
  const [, to, named, key = ""] = ID.exec(id) ?? [];
  const agent = AGENT_IDS.find((known) => known === named);
  if (!agent) {
    const help = `Write off:AGENT:KIND:NAME or on:AGENT:KIND:NAME. AGENT is an id such as claude, and KIND is one of ${SWITCH_KINDS.join(", ")}.`;
    throw new TokenBudgetError(`There is no switch ${id}. ${help}`);
  }
  const personal = withPersonal(auditor);
  const measurements = personal.measure().measurements.filter((measurement) => measurement.agent.id === agent);
  if (measurements.length === 0) throw new TokenBudgetError(`${agent} is not measured here. Add --agent ${agent}.`);
  const starts = measurements.map((measurement) => new Items(personal, measurement));
  return switchAmong(starts, to === "on" ? "on" : "off", agent, key);
}

function switchAmong(starts: readonly Items[], to: Direction, agent: AgentId, key: string): Drafted {
  const thatAre = (state: Direction): (Loaded & { items: Items })[] =>
    starts.flatMap((items) =>
      (state === "off" ? items.turnedOff() : [...loadedIn(items.measured).values()]).map((one) => ({ ...one, items })),
    );
  const back = to === "on" ? "off" : "on";
  const switchable = thatAre(back);
  const found = switchable.find(({ item }) => keyOf(item) === key);
  if (found) return switchOf(found.items, found, to);

  const done = thatAre(to).find(({ item }) => keyOf(item) === key);
  if (done) throw new TokenBudgetError(`${done.items.measured.agent.name} already has ${nounOf(done.item)} ${to}.`);
  const unknown = thatAre("on").find(
    ({ item, rows }) => item.kind === "mcp" && key.startsWith(`tool:${item.name}/`) && rows[0]?.tokens === null,
  );
  if (unknown) {
    const snapshot = runAdvice("mcp snapshot", "Snapshot MCP Servers");
    throw new TokenBudgetError(`The tools of ${nounOf(unknown.item)} are not known yet. First ${snapshot}.`);
  }
  const id = `${to}:${agent}:${key}`;
  const ids = switchable.map(({ item }) => idOf(to, agent, item));
  const [meant] = nearest(id, ids, 1);
  const why = to === "off" ? "Nothing of that name is loaded here." : "Nothing of that name is turned off here.";
  throw new TokenBudgetError(`There is no switch ${id}. ${why}${meant ? ` Did you mean ${meant}?` : ""}`);
}

function switchOf(items: Items, loaded: Loaded, to: Direction): Drafted {
  const { scan, measured: before } = items;
  const { agent } = before;
  const { item, rows } = loaded;
  const settings = items.settingsFor(loaded);
  let fault: unknown;
  for (const { setting, draft } of to === "off" ? waysOff(scan, settings) : waysOn(scan, withOtherFiles(settings))) {
    let change: FileChange;
    try {
      change = draft();
    } catch (error) {
      fault ??= error;
      continue;
    }
    const after = items.measureWith(bytesAfter([change]));
    if (loadedIn(after).has(keyOf(item)) !== (to === "on")) continue;

    const saving = (before.report.personalTotal ?? 0) - (after.report.personalTotal ?? 0);
    const path = scan.display(setting.path);
    const isShared = isInRoot(path) && !nameOf(path).includes(".local.");
    const isForEveryProject = !isInRoot(path) && !setting.isForProject;
    const reach = isForEveryProject ? ", in every project" : isShared ? ", for the whole team" : "";
    const action = `Turn ${to} ${nounOf(item)} for ${agent.name}${reach}`;
    const gain = gainOf(before, after, rows, saving, to);
    const files = [change];
    const id = idOf(to, agent.id, item);
    const offer = { id, agent: agent.id, action, gain, path, isShared, isForEveryProject, saving, files };
    return { change, offer: { ...offer, edit: editOf(files) } };
  }
  if (fault instanceof Error) throw fault;
  const paths = [...new Set(settings.map(({ path }) => scan.display(path)))].join(" and ");
  if (to === "on")
    throw new TokenBudgetError(`More than one file turns off ${nounOf(item)} for ${agent.name}. Look in ${paths}.`);
  const plugin = item.kind === "plugin" ? undefined : rows[0]?.entry.plugin;
  const advice =
    plugin === undefined
      ? paths && ` Check that it can read ${paths}.`
      : ` Turn off its plugin: ${idOf("off", agent.id, { kind: "plugin", name: plugin })}.`;
  throw new TokenBudgetError(`No setting of yours makes ${agent.name} leave out ${nounOf(item)}.${advice}`);
}

function nounOf({ kind, name, server }: Switchable): string {
  return `the ${SWITCH_NOUNS[kind]} ${name}${server === undefined ? "" : ` of ${server}`}`;
}

function gainOf(before: Measurement, after: Measurement, rows: readonly Row[], saving: number, to: Direction): string {
  const unmeasured = rows.some((row) => row.tokens === null);
  if (unmeasured && totalOf(rows) === 0) return `the ${to === "on" ? "cost" : "saving"} is not measured`;
  const isCost = saving < 0 || (saving === 0 && to === "on");
  const tokens = labelledTokens(Math.abs(saving), before.counter.kind);
  const gain = `${isCost ? "adds" : "saves"} ${unmeasured ? "at least " : ""}${tokens}`;
  const othersTruncated = ({ personal }: Measurement): number =>
    (personal?.rows ?? []).filter(({ id, losses }) => losses.length > 0 && !rows.some((row) => row.id === id)).length;
  const more = othersTruncated(after) - othersTruncated(before);
  return more === 0 ? gain : `${gain}, and ${more < 0 ? "truncated text comes back" : "other text gets truncated"}`;
}
