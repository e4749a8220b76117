// The things that an agent has a switch for: those that are on, and those that a setting has turned off.
import type { Server } from "../../agents/mcp/servers";
import type { Scan } from "../../agents/scan";
import { itemsOf, type OffSetting, type Switchable, type Switches } from "../../agents/switches";
import type { Auditor } from "../../audit/auditor";
import type { Measurement } from "../../audit/measurement";
import { Passes } from "../../audit/passes";
import type { Row } from "../../audit/rows";
import type { Changes } from "../../files/overlay";
import { absolutePath } from "../../files/paths";
import { keyOf } from "./ids";
import { ANY, placesOf } from "./settings-data";
import { allTurnedOn, settingsIn } from "./settings-edit";

export interface Loaded {
  readonly item: Switchable;
  readonly rows: Row[];
}

/** One agent's items, from one start folder, as this machine has them. */
export class Items {
  readonly auditor: Auditor;
  readonly measured: Measurement;
  readonly scan: Scan;
  private readonly cwd: string;
  private readonly switches: Switches;
  private readonly servers: readonly Server[];

  constructor(auditor: Auditor, { agent, report }: Measurement) {
    this.auditor = withPersonal(auditor);
    this.cwd = absolutePath(report.cwd, auditor.workspace.root, auditor.workspace.home);
    this.measured = this.auditor.measureAgent(agent, this.cwd);
    const { model, counter } = this.measured;
    this.scan = new Passes(this.auditor.memo).personal({ cwd: this.cwd, model, count: counter.count });
    this.switches = agent.switches?.(this.scan) ?? {};
    this.servers = agent.mcp?.servers(this.scan) ?? [];
  }

  measureWith(files: Changes): Measurement {
    return this.auditor.fork(files).measureAgent(this.measured.agent, this.cwd);
  }

  /**
   * Read from the settings as they are now, whoever wrote them. A fork with every switch on shows which of the names
   * there are things that exist here. The parts of a plugin or a server that is off are left out.
   */
  turnedOff(): Loaded[] {
    const { switches, servers, scan } = this;
    const patterns = [
      switches.plugin?.(ANY),
      switches.skill?.(ANY),
      switches.subagent?.(ANY),
      ...servers.flatMap((server) => [switches.mcp?.(server), switches.tool?.(server, ANY, [])]),
    ];
    const files = allTurnedOn(scan, withOtherFiles(patterns.flatMap((settings) => settings ?? [])));
    if (files.size === 0) return [];
    const loaded = loadedIn(this.measured);
    const isSet = (one: Loaded): boolean =>
      withOtherFiles(this.settingsFor(one)).some((setting) => placesOf(setting, settingsIn(scan, setting.path)).length);
    const off = new Map([...loadedIn(this.measureWith(files))].filter(([key, one]) => !loaded.has(key) && isSet(one)));
    const isPart = ({ item, rows }: Loaded): boolean =>
      off.has(`mcp:${item.server}`) || (item.kind !== "plugin" && off.has(`plugin:${rows[0]?.entry.plugin}`));
    return [...off.values()].filter((one) => !isPart(one));
  }

  settingsFor({ item, rows }: Loaded): OffSetting[] {
    const { kind, name, server: serverName = name } = item;
    if (kind !== "mcp" && kind !== "tool") return this.switches[kind]?.(name, rows[0]?.entry.path ?? "") ?? [];
    const server = this.servers.find((known) => known.name === serverName);
    const others = rows
      .flatMap(({ entry }) => entry.tools ?? [])
      .flatMap((tool) => (tool.name === name ? [] : tool.name));
    return (server && this.switches[kind]?.(server, name, others)) ?? [];
  }
}

/** By `keyOf`. */
export function loadedIn({ personal }: Measurement): Map<string, Loaded> {
  const loaded = new Map<string, Loaded>();
  for (const row of personal?.rows ?? []) {
    for (const item of itemsOf(row.entry)) {
      const known = loaded.get(keyOf(item)) ?? { item, rows: [] };
      loaded.set(keyOf(item), known);
      known.rows.push(row);
    }
  }
  return loaded;
}

export function withOtherFiles(settings: readonly OffSetting[]): OffSetting[] {
  const others = settings.flatMap((one) => (one.alsoIn ? { ...one, path: one.alsoIn, isForProject: false } : []));
  return [...settings, ...others];
}

export function withPersonal(auditor: Auditor): Auditor {
  return auditor.options.user ? auditor : auditor.fork(new Map(), { user: true });
}
